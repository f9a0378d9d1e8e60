package dev.foundgine.bench.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A database, its model, and the tenant who asks. */
public record Dataset(String url, Path model, Tenant tenant) {
  public static final Path SHOP_MODEL = Workspace.DATA.resolve("foundgine.yaml");

  private static final Path SAMPLE = Workspace.ROOT.resolve("samples/supply-chain");
  private static final Path SAMPLE_FILES = SAMPLE.resolve("src/main/resources/supply-chain");

  /** The option of {@code serve} that gives the sample its commands. */
  public static final String SAMPLE_PLUGINS = "--plugins=" + SAMPLE.resolve("target");

  public static Dataset shop(Postgres postgres, double scale) throws IOException {
    Workspace.progress("Loading the shop at scale " + scale + ".");
    return new Dataset(postgres.create(shopSql(scale)), SHOP_MODEL, Tenant.ofShop(scale));
  }

  /** The scale goes in as a fraction, which keeps the script's arithmetic in integers. */
  public static String shopSql(double scale) throws IOException {
    return Workspace.read("schema.sql").replace(":scale", Math.round(scale * 10) + " / 10");
  }

  /** The supply-chain sample, with 10,000 more products in stock. */
  public static Dataset sample(Postgres postgres) throws IOException {
    var url =
        postgres.create(
            Files.readString(SAMPLE_FILES.resolve("schema.sql"))
                + Files.readString(SAMPLE_FILES.resolve("data.sql"))
                + Workspace.read("writes/rows.sql"));
    return new Dataset(
        url,
        SAMPLE_FILES.resolve("foundgine.yaml"),
        new Tenant("tenant-1", "demo-admin", 100_000, 1, 1));
  }

  public Dataset withModel(Path other) {
    return new Dataset(url, other, tenant);
  }
}
