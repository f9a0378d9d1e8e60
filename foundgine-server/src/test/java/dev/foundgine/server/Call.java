package dev.foundgine.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foundgine.syntax.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One HTTP request to a test's own server. */
final class Call {
  private static final HttpClient CLIENT = HttpClient.newHttpClient();

  private final HttpRequest.Builder request;

  record Response(HttpResponse<String> http) {
    int status() {
      return http.statusCode();
    }

    String header(String name) {
      return http.headers().firstValue(name).orElse(null);
    }

    Object at(Object... path) {
      return Call.at(http.body(), path);
    }

    Object code() {
      return at("errors", 0, "code");
    }
  }

  Call(Server server, String path) {
    request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.port() + path));
  }

  /** The value that names and positions lead to in {@code json}. */
  static Object at(String json, Object... path) {
    var value = Json.parse(json);
    for (var step : path) {
      value =
          value instanceof List<?> list
              ? list.get((int) step)
              : Json.asObject(value).get("" + step);
    }
    return value;
  }

  /** Sends what an HTTP client would refuse to, and gives all that comes back before the close. */
  static String raw(Server server, String text) throws IOException {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
      socket.setSoTimeout(60_000);
      socket.getOutputStream().write(text.replace("\n", "\r\n").getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  Call as(String actor) {
    return header("Authorization", "Bearer token-" + actor);
  }

  Call header(String name, String value) {
    request.header(name, value);
    return this;
  }

  Response get() {
    return send("GET", BodyPublishers.noBody());
  }

  Response post(String body) {
    return send("POST", BodyPublishers.ofString(body));
  }

  Response send(String method, BodyPublisher body) {
    return Library.await(start(method, body));
  }

  CompletableFuture<Response> start(String method, BodyPublisher body) {
    return CLIENT
        .sendAsync(request.method(method, body).build(), BodyHandlers.ofString())
        .thenApply(Response::new);
  }
}
