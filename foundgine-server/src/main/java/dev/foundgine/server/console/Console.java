package dev.foundgine.server.console;

import dev.foundgine.client.Records;
import dev.foundgine.syntax.Json;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Serves the console's files. They hold no data, so they need no token. */
public final class Console {
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
  private static final Pattern FILE = Pattern.compile("[a-z]+\\.(html|css|js)");
  private static final Map<String, String> TYPES =
      Map.of(
          "html",
          "text/html",
          "css",
          "text/css",
          "js",
          "text/javascript",
          "json",
          "application/json");

  /** What a demo's console offers. Anyone who can reach the server gets these tokens. */
  public record Demo(String question, List<Actor> actors) {
    public static final Demo NONE = new Demo("", List.of());

    public record Actor(String id, String role, String token) {}
  }

  private final byte[] demo;

  public Console(Demo demo) {
    this.demo = Json.bytes(Records.plain(demo));
  }

  /** Sends {@code name}, or fails the request as not found. */
  public void serve(RoutingContext context, String name) {
    var content = name.equals("demo.json") ? demo : read(name);
    if (content == null) {
      context.fail(404);
      return;
    }
    context
        .response()
        .putHeader(
            HttpHeaders.CONTENT_TYPE,
            TYPES.get(name.substring(name.indexOf('.') + 1)) + "; charset=utf-8")
        .putHeader(HttpHeaders.CACHE_CONTROL, "no-cache")
        .putHeader("Content-Security-Policy", POLICY)
        .putHeader("X-Content-Type-Options", "nosniff")
        .end(Buffer.buffer(content));
  }

  private static byte @Nullable [] read(String name) {
    try (var in = FILE.matcher(name).matches() ? Console.class.getResourceAsStream(name) : null) {
      return in == null ? null : in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
