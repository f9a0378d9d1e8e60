package dev.foundgine.server.http;

import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import java.util.Set;

/**
 * Lets the pages of {@code origins} read answers. Vert.x's own handler refuses every other origin
 * outright, which behind a proxy includes the server's own pages.
 */
record CrossOrigin(Set<String> origins) {

  void handle(RoutingContext context) {
    var request = context.request();
    var origin = request.getHeader(HttpHeaders.ORIGIN);
    var response = context.response().putHeader(HttpHeaders.VARY, "Origin");
    if (origin == null || !origins.contains(origin)) {
      context.next();
      return;
    }
    response
        .putHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, origin)
        .putHeader(HttpHeaders.ACCESS_CONTROL_EXPOSE_HEADERS, "WWW-Authenticate, Retry-After");
    if (!request.method().equals(HttpMethod.OPTIONS)) {
      context.next();
      return;
    }
    // The wildcard does not cover Authorization.
    response
        .putHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_HEADERS, "Authorization, *")
        .putHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_METHODS, "GET, POST")
        .putHeader(HttpHeaders.ACCESS_CONTROL_MAX_AGE, "600");
    Responses.send(context, 204, new byte[0]);
  }
}
