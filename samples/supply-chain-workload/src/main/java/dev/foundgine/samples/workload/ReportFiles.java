package dev.foundgine.samples.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Writes a report's files. */
public final class ReportFiles {
  public static final String JSON = "supply-chain-report.json";
  public static final String MARKDOWN = "supply-chain-report.md";
  public static final String PAGE = "index.html";

  private final Report report;
  private final Map<String, String> files = new LinkedHashMap<>();

  public ReportFiles(Report report) {
    this.report = report;
    files.put(JSON, pretty(report));
    files.put(MARKDOWN, Markdown.of(report));
  }

  /** Makes {@code folder}, so that a run can find out before it starts that it could not. */
  public static void prepare(Path folder) {
    try {
      if (!Files.isWritable(Files.createDirectories(folder))) {
        throw new WorkloadException("The folder " + folder + " cannot be written to.");
      }
    } catch (IOException e) {
      throw new WorkloadException("The folder " + folder + " cannot be made", e);
    }
  }

  /** The JSON and the Markdown. */
  public void write(Path folder) {
    write(folder, files);
  }

  /** Both, with a manifest and the page that draws them. */
  public void publish(Path folder) {
    var site = new LinkedHashMap<>(files);
    Stream.of(PAGE, "report.css", "report.js").forEach(name -> site.put(name, resource(name)));
    // A browser does not let a page that was opened as a file fetch another.
    site.put("report-data.js", "draw(" + Json.MAPPER.writeValueAsString(report) + ");\n");
    var listed = new ArrayList<Object>();
    site.forEach(
        (name, text) ->
            listed.add(
                Json.object(
                    "name", name, "bytes", text.getBytes(UTF_8).length, "sha256", sha256(text))));
    var manifest =
        Json.object("publishedAt", Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
    manifest.put("passed", report.summary().passed());
    manifest.put("settings", report.settings());
    manifest.put("files", listed);
    site.put("manifest.json", pretty(manifest));
    write(folder, site);
  }

  static String sha256(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void write(Path folder, Map<String, String> texts) {
    prepare(folder);
    try {
      for (var file : texts.entrySet()) {
        Files.write(folder.resolve(file.getKey()), file.getValue().getBytes(UTF_8));
      }
    } catch (IOException e) {
      throw new WorkloadException("The report cannot be written to " + folder, e);
    }
  }

  private static String pretty(Object value) {
    return Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value) + "\n";
  }

  private static String resource(String name) {
    try (var in = Objects.requireNonNull(ReportFiles.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new WorkloadException("The page cannot be read", e);
    }
  }
}
