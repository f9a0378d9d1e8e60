package dev.foundgine.bench.wide;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foundgine.bench.harness.Dataset;
import dev.foundgine.bench.harness.Door;
import dev.foundgine.bench.harness.Door.Kind;
import dev.foundgine.bench.harness.Programs;
import dev.foundgine.bench.harness.Service;
import dev.foundgine.bench.harness.Tenant;
import dev.foundgine.bench.harness.Workspace;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.postgres.library.Foundgine;
import dev.foundgine.postgres.library.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A database behind every door, under the model that {@code init} drafts for it. */
final class Site implements AutoCloseable {
  private static final Path DRAFT = Workspace.WORK.resolve("draft.yaml");

  /**
   * What the draft lacks for writes, traces, recursion, a capability, whole pages and cold
   * look-ups.
   */
  private static final String ADDITIONS =
      """
      roles: {owner: {unrestricted: true, explain: true}}
      actors: {bench: {role: owner, tokenSha256: '%s'}}
      limits: {mcpCharacters: 16000000}
      grounding: {retrievalMillis: 10000}
      capabilities:
        first_rows:
          description: The first rows.
          arguments: {most: int}
          intent: {resource: %s, select: [id], where: {id: {lte: $most}}, limit: 1000}
      """;

  private final Dataset dataset;
  private final int entities;
  private final Door door;
  private final Process stdio;
  private final Foundgine library;

  Site(String name, String url, Map<String, Object> names)
      throws IOException, InterruptedException {
    init(url);
    var model =
        Workspace.yaml(DRAFT)
            .setAll(Workspace.yaml(ADDITIONS.formatted(Door.TOKEN_SHA256, names.get("Child"))));
    var parent = names.get("Parent");
    model
        .withObject("/entities/" + parent + "/relationships")
        .set("below", Workspace.yaml("{many: %s, join: {id: above}}".formatted(parent)));
    entities = model.path("entities").size();
    dataset = new Dataset(url, Workspace.saveModel(name, model), Tenant.ofShop(1));
    door = new Door(Kind.FOUNDGINE_HTTP, Service.foundgine(name, dataset));
    stdio =
        Programs.foundgine(dataset, "serve", "--stdio", "--actor=bench")
            .redirectError(Workspace.WORK.resolve(name + "-stdio.log").toFile())
            .start();
    library = Foundgine.open(url, ModelFile.load(dataset.model()));
    // A command's first run saves the classes that later ones start from.
    command("check");
    Programs.query(dataset, "{\"resource\": \"%s\", \"limit\": 1}".formatted(parent));
  }

  Dataset dataset() {
    return dataset;
  }

  int entities() {
    return entities;
  }

  String http(String path, @Nullable String body) throws IOException {
    return new String(door.send(path, body), UTF_8);
  }

  String stdio(String line) throws IOException {
    stdio.outputWriter(UTF_8).append(line).append('\n').flush();
    return String.valueOf(stdio.inputReader(UTF_8).readLine());
  }

  Session session() {
    return library.as(library.engine().actor("bench").orElseThrow());
  }

  String command(String name) throws IOException {
    return name.equals("init")
        ? init(dataset.url())
        : Programs.output(Programs.foundgine(dataset, name));
  }

  private static String init(String url) throws IOException {
    Files.deleteIfExists(DRAFT);
    return Programs.output(Programs.foundgine(url, "init", "--out=" + DRAFT));
  }

  @Override
  public void close() {
    library.close();
    stdio.destroy();
    door.service().close();
  }
}
