package dev.foundgine.cli;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.CompletableFuture;

/** Posts intents to a server that a test started. */
final class Http {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private Http() {}

  /** A null token sends none. */
  static HttpResponse<String> execute(String serverUrl, String token, String intent)
      throws IOException, InterruptedException {
    return CLIENT.send(
        request(serverUrl + "/foundgine/execute", token, intent).build(),
        HttpResponse.BodyHandlers.ofString());
  }

  /** A null body makes it a GET. {@code headers} are names and values in turn. */
  static CompletableFuture<HttpResponse<String>> send(
      String url, String token, String body, String... headers) {
    var request = request(url, token, body);
    if (headers.length > 0) {
      request.headers(headers);
    }
    return CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  private static HttpRequest.Builder request(String url, String token, String body) {
    var request = HttpRequest.newBuilder(URI.create(url));
    if (body != null) {
      request
          .header("Content-Type", "application/json")
          .POST(HttpRequest.BodyPublishers.ofString(body));
    }
    if (token != null) {
      request.header("Authorization", "Bearer " + token);
    }
    return request;
  }
}
