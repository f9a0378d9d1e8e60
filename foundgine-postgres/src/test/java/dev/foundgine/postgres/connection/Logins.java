package dev.foundgine.postgres.connection;

import dev.foundgine.model.Fault;
import dev.foundgine.model.Model;
import dev.foundgine.postgres.catalog.Catalogs;
import dev.foundgine.postgres.catalog.ModelCheck;
import dev.foundgine.postgres.write.Migrations;
import io.vertx.core.Future;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Database users who have what docs/connections.md asks for, and nothing more. */
public final class Logins {
  private static final boolean LEAST = "least".equals(System.getenv("FOUNDGINE_TEST_LOGIN"));
  private static final String READ =
      """
      CREATE USER %1$s PASSWORD 'secret';
      DO $$ DECLARE name text; BEGIN
        FOR name IN SELECT nspname FROM pg_namespace WHERE %2$s LOOP
          EXECUTE format('GRANT USAGE ON SCHEMA %%I TO %1$s', name);
          EXECUTE format('GRANT SELECT ON ALL TABLES IN SCHEMA %%I TO %1$s', name);
        END LOOP;
      END $$
      """;

  private Logins() {}

  /** The URL for an engine: {@code url} itself, unless {@code FOUNDGINE_TEST_LOGIN} is "least". */
  public static String forEngine(String url, Model model) {
    return isLowered(url) ? least(url, model) : url;
  }

  /** The same for reading the catalog. */
  public static String forCatalog(String url) {
    return isLowered(url) ? reader(url, "nspname !~ '^pg_|^information_schema$'") : url;
  }

  /** A test that has made its own user keeps it. */
  private static boolean isLowered(String url) {
    return LEAST && DatabaseUrl.parse(url).user().equals("postgres");
  }

  /** A new user who may read, and has what {@code check} and {@code migrate --grant} add. */
  public static synchronized String least(String ownersUrl, Model model) {
    var schemas =
        model.entities().all().stream()
                .map(
                    entity ->
                        "'"
                            + Objects.requireNonNullElse(entity.table().schema(), "public")
                                .replace("'", "''")
                            + "'")
                .distinct()
                .collect(Collectors.joining(", ", "nspname IN (", ")"))
            + " OR oid IN (SELECT extnamespace FROM pg_extension WHERE extname = 'pg_trgm')";
    var url = reader(ownersUrl, schemas);
    var grants =
        ModelCheck.faults(model, Catalogs.at(url)).stream()
            .map(Fault::mend)
            .filter(mend -> mend.startsWith("Run: GRANT"))
            .map(mend -> mend.substring("Run: ".length()))
            .collect(Collectors.joining("", "", "SELECT"));
    var user = DatabaseUrl.parse(url).user();
    asOwner(
        ownersUrl,
        owner ->
            run(owner, grants)
                .compose(
                    granted ->
                        model.grantsWrites()
                            ? Migrations.migrate(owner)
                                .compose(migrated -> Migrations.grant(owner, user))
                            : Future.succeededFuture()));
    return url;
  }

  /** {@code schemas} is the condition on those that the user may read. */
  private static String reader(String ownersUrl, String schemas) {
    var user = "u" + UUID.randomUUID().toString().replace("-", "");
    asOwner(ownersUrl, owner -> run(owner, READ.formatted(user, schemas)));
    return ownersUrl.replaceFirst("//.*@", "//" + user + ":secret@");
  }

  private static void asOwner(String url, Function<Database, Future<?>> work) {
    var owner = Connections.open(url);
    work.apply(owner).eventually(owner::close).await();
  }

  private static Future<?> run(Database owner, String script) {
    var transaction =
        owner.begin(
            Database.Isolation.READ_COMMITTED,
            Connections.PATIENCE,
            System.nanoTime() + Connections.PATIENCE.toNanos());
    return transaction
        .script(script)
        .compose(done -> transaction.commit())
        .onComplete(done -> transaction.close());
  }
}
