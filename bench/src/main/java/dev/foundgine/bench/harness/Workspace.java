package dev.foundgine.bench.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Where a run reads, writes and reports its progress. */
public final class Workspace {
  public static final Path ROOT = Path.of(System.getProperty("bench.root", ".."));
  public static final Path DATA = ROOT.resolve("bench/data");
  public static final Path WORK = ROOT.resolve("bench/target");

  private Workspace() {}

  public static String read(String dataFile) throws IOException {
    return Files.readString(DATA.resolve(dataFile));
  }

  public static ObjectNode yaml(Path file) throws IOException {
    return yaml(Files.readString(file));
  }

  public static ObjectNode yaml(String text) {
    return Rows.JSON.valueToTree(new Load(LoadSettings.builder().build()).loadFromString(text));
  }

  /** Saves a model as JSON, which is YAML too. */
  public static Path saveModel(String name, JsonNode model) throws IOException {
    return Files.writeString(WORK.resolve(name + ".yaml"), model.toPrettyString());
  }

  /** Standard output is for tables alone. */
  public static void progress(String message) {
    System.err.println("bench: " + message);
  }
}
