package dev.foundgine.samples.workload;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * Puts a security case's requests to one transport. It speaks plain HTTP, since a well-behaved
 * client library would hide how a bad token or body is refused.
 */
final class Door {
  /**
   * The sample's schemas, columns and constraints, and the words of SQL errors and stack traces.
   */
  private static final Pattern INTERNALS =
      Pattern.compile(
          "(sales|stock|purchasing)\\.[a-z]|tenant_id|quantity_on_hand|_[fp]key|SELECT |violates"
              + "|out of range for type|SQLSTATE|Exception|dev\\.foundgine|java\\.(lang|util)");

  /** What only tenant-7 has. No case sends these, and every case asks as someone of tenant-1. */
  private static final Pattern OTHER_TENANT =
      Pattern.compile("(?i)lonestar|pecos|hydraulic|po-7791");

  enum Transport {
    MCP,
    GRAPHQL
  }

  /** An answer, in one form for both transports. */
  record Reply(String status, JsonNode rows, String cursor, String text) {
    Reply is(String expected) {
      if (!status.matches(expected)) {
        throw new Breach("Expected %s, but got %s".formatted(expected, text));
      }
      return this;
    }

    Reply gives(String field, String... values) {
      is("ok");
      Breach.unlessEqual("The answer's " + field, List.of(values), Json.column(rows, field));
      return this;
    }
  }

  private final HttpClient http;
  private final URI mcp;
  final Transport transport;
  int requests;

  Door(HttpClient http, URI mcp, Transport transport) {
    this.http = http;
    this.mcp = mcp;
    this.transport = transport;
  }

  Reply ask(Actor actor, Request request) {
    return send(actor.token(), request);
  }

  /** Whatever the case, no reply may show the server's internals or another tenant's data. */
  Reply send(@Nullable String token, Request request) {
    requests++;
    var reply =
        switch (transport) {
          case MCP -> overMcp(token, request);
          case GRAPHQL -> overGraphQl(token, request);
        };
    for (var secrets : List.of(INTERNALS, OTHER_TENANT)) {
      var found = secrets.matcher(reply.text());
      if (found.find()) {
        throw new Breach("A reply shows '%s': %s".formatted(found.group(), reply.text()));
      }
    }
    return reply;
  }

  private Reply overMcp(@Nullable String token, Request request) {
    var call = Map.of("name", request.tool(), "arguments", request.asToolArguments());
    var body =
        post(
            mcp,
            token,
            Map.of("jsonrpc", "2.0", "id", requests, "method", "tools/call", "params", call));
    var answer = body.has("result") ? parse(body.at("/result/content/0/text").asString("")) : body;
    return new Reply(
        answer.path("status").asString(""),
        answer.path("data"),
        answer.at("/page/next").asString(""),
        answer.toString());
  }

  private Reply overGraphQl(@Nullable String token, Request request) {
    var body = post(mcp.resolve("graphql"), token, request.asGraphQl());
    var envelope = body.has("extensions") ? body.path("extensions") : body;
    return new Reply(
        envelope.path("status").asString(""),
        onlyMember(body.path("data")),
        onlyMember(envelope.path("answers")).at("/page/next").asString(""),
        body.toString());
  }

  private static JsonNode onlyMember(JsonNode object) {
    return object.valueStream().findFirst().orElse(object);
  }

  private JsonNode post(URI url, @Nullable String token, Map<String, ?> body) {
    var request =
        HttpRequest.newBuilder(url)
            .timeout(Duration.ofSeconds(30))
            .header("Content-Type", "application/json")
            .header("Accept", "application/json, text/event-stream")
            .POST(HttpRequest.BodyPublishers.ofByteArray(Json.MAPPER.writeValueAsBytes(body)));
    if (token != null) {
      request.header("Authorization", "Bearer " + token);
    }
    try {
      return parse(http.send(request.build(), HttpResponse.BodyHandlers.ofString()).body());
    } catch (IOException e) {
      throw new Breach("There was no reply: " + e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new WorkloadException("The workload was interrupted.");
    }
  }

  private static JsonNode parse(String text) {
    try {
      return Json.MAPPER.readTree(text);
    } catch (JacksonException e) {
      throw new Breach("A reply is not JSON: " + text);
    }
  }
}
