package dev.foundgine.server.http;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Problem;
import dev.foundgine.answer.Status;
import dev.foundgine.engine.Engine;
import dev.foundgine.syntax.Json;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells a client with no token where to get one (RFC 9728).
 *
 * @param publicUrl null to take the server's address from each request
 */
record ProtectedResource(Engine engine, @Nullable URI publicUrl) {
  static final String METADATA = "/.well-known/oauth-protected-resource";

  /** Describes the resource at {@code path}, which is empty for the whole server. */
  void describe(RoutingContext context, String path) {
    var jwt = engine.model().jwt();
    if (jwt == null) {
      var problem =
          new Problem(
              "no_issuer", "", "This server takes no OAuth tokens.", "Send an actor's token.");
      Responses.answer(context, Answer.refused(Status.NOT_FOUND, problem));
      return;
    }
    var metadata =
        Json.object(
            "resource",
            base(context.request()) + path,
            "resource_name",
            "Foundgine",
            "authorization_servers",
            List.of(jwt.issuer()),
            "bearer_methods_supported",
            List.of("header"));
    Responses.send(context, 200, Json.bytes(metadata));
  }

  /** The {@code WWW-Authenticate} header of a 401. */
  String challenge(HttpServerRequest request) {
    var challenge = new StringBuilder("Bearer realm=\"foundgine\"");
    if (request.headers().contains(HttpHeaders.AUTHORIZATION)) {
      challenge.append(", error=\"invalid_token\"");
    }
    if (engine.model().jwt() != null) {
      var path = "/mcp".equals(request.path()) ? "/mcp" : "";
      challenge
          .append(", resource_metadata=\"")
          .append(base(request))
          .append(METADATA)
          .append(path)
          .append('"');
    }
    return challenge.toString();
  }

  /** Vert.x has parsed the authority, so it holds no quote. */
  private String base(HttpServerRequest request) {
    if (publicUrl != null) {
      return publicUrl.toASCIIString();
    }
    var authority = request.authority();
    return request.scheme() + "://" + (authority == null ? request.localAddress() : authority);
  }
}
