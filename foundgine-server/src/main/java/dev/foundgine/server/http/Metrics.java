package dev.foundgine.server.http;

import dev.foundgine.answer.Problem;
import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.server.identity.Identity;
import dev.foundgine.syntax.Digests;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.RoutingContext;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * What {@code /metrics} gives, and to whom. They cover every tenant, so no actor's token will do.
 */
public final class Metrics {
  public static final Metrics OFF = new Metrics(null, null);

  private static final String PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8";

  private final @Nullable Callable<byte[]> source;
  private final @Nullable String tokenSha256;

  /**
   * Serves Prometheus's text format from {@code source}, which may block.
   *
   * @param token the bearer token that a scrape needs; null lets anyone in
   */
  public Metrics(@Nullable Callable<byte[]> source, @Nullable String token) {
    this.source = source;
    this.tokenSha256 = token == null ? null : Digests.sha256(token);
  }

  Future<?> scrape(RoutingContext context) {
    if (source == null) {
      throw Refusal.notFound(
          "metrics_off",
          "",
          "This server keeps no metrics.",
          "Start it with FOUNDGINE_METRICS_TOKEN set, or with --public-metrics.");
    }
    var token = Identity.bearerToken(context.request().headers().getAll(HttpHeaders.AUTHORIZATION));
    if (tokenSha256 != null && (token == null || !tokenSha256.equals(Digests.sha256(token)))) {
      context.response().putHeader("WWW-Authenticate", "Bearer realm=\"foundgine-metrics\"");
      throw new Refusal(
          Status.UNAUTHENTICATED,
          new Problem(
              "invalid_metrics_token",
              "",
              "The metrics need a token of their own.",
              "Send 'Authorization: Bearer <token>', with the server's FOUNDGINE_METRICS_TOKEN."));
    }
    return context
        .vertx()
        .executeBlocking(source)
        .onSuccess(
            text -> {
              context.response().putHeader(HttpHeaders.CONTENT_TYPE, PROMETHEUS_TEXT);
              Responses.send(context, 200, text);
            });
  }
}
