package dev.foundgine.bench.harness;

import io.vertx.core.Vertx;

/** The least that a Vert.x server does, as the yardstick for starting. Its argument is a port. */
final class BareServer {
  private BareServer() {}

  public static void main(String[] arguments) {
    Vertx.vertx()
        .createHttpServer()
        .requestHandler(request -> request.response().end("ok"))
        .listen(Integer.parseInt(arguments[0]), "127.0.0.1")
        .await();
  }
}
