package dev.foundgine.server.http;

import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.HEAD;
import static io.vertx.core.http.HttpMethod.POST;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Problem;
import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.engine.Channel;
import dev.foundgine.engine.Engine;
import dev.foundgine.intent.Envelope;
import dev.foundgine.model.Caller;
import dev.foundgine.server.console.Console;
import dev.foundgine.server.graphql.GraphqlService;
import dev.foundgine.server.identity.Identity;
import dev.foundgine.server.identity.KeysPending;
import dev.foundgine.server.identity.LoopbackGuard;
import dev.foundgine.server.mcp.McpService;
import dev.foundgine.server.schema.OpenApi;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Every route of a server. Whatever a request holds, it gets a JSON answer. */
public final class Routes {
  private static final String WAITED_FOR_KEYS = "waitedForKeys";

  private static final Answer OK = Answer.of(Status.OK, Map.of());
  private static final Answer NOT_READY =
      Refusal.unavailable("database_unavailable", "The database does not answer.", null).answer();

  private record Route(List<HttpMethod> methods, String path, Handler<RoutingContext> handler) {
    Route(HttpMethod method, String path, Handler<RoutingContext> handler) {
      this(List.of(method), path, handler);
    }

    boolean takes(HttpMethod asked) {
      return methods.contains(asked.equals(HEAD) ? GET : asked);
    }

    String allowed() {
      return String.join(", ", methods.stream().map(HttpMethod::name).toList());
    }

    @Override
    public String toString() {
      return methods.getFirst() + " " + path.replaceAll(":(\\w+)", "{$1}");
    }
  }

  private final Engine engine;
  private final Identity identity;
  private final @Nullable LoopbackGuard guard;
  private final Set<String> corsOrigins;
  private final ProtectedResource resource;
  private final Console console;
  private final Metrics metrics;
  private final Refusals refusals;
  private final McpService mcp;
  private final GraphqlService graphql;
  private final List<Route> routes =
      List.of(
          new Route(POST, "/mcp", this::mcp),
          new Route(List.of(POST, GET), "/graphql", this::graphql),
          new Route(POST, "/foundgine/execute", this::execute),
          new Route(GET, "/foundgine/capabilities", this::capabilities),
          new Route(POST, "/foundgine/capabilities/:name", this::invoke),
          new Route(POST, "/foundgine/ground", this::ground),
          new Route(GET, "/foundgine/approvals", this::approvals),
          new Route(POST, "/foundgine/approvals/:id", this::decide),
          new Route(GET, "/openapi.json", this::openApi),
          new Route(GET, ProtectedResource.METADATA, context -> describeResource(context, "")),
          new Route(
              GET,
              ProtectedResource.METADATA + "/mcp",
              context -> describeResource(context, "/mcp")),
          new Route(GET, "/", this::console),
          new Route(GET, "/console/:file", this::console),
          new Route(GET, "/health/live", context -> Responses.answer(context, OK)),
          new Route(GET, "/health/ready", this::ready),
          new Route(GET, "/metrics", this::metrics));

  /** {@code guard} is null for a server that does not listen on loopback. */
  public Routes(
      Engine engine,
      Identity identity,
      @Nullable LoopbackGuard guard,
      Set<String> corsOrigins,
      @Nullable URI publicUrl,
      Console console,
      Metrics metrics) {
    this.metrics = metrics;
    this.refusals = new Refusals(engine);
    this.console = console;
    this.engine = engine;
    this.identity = identity;
    this.guard = guard;
    this.corsOrigins = corsOrigins;
    this.resource = new ProtectedResource(engine, publicUrl);
    this.mcp = new McpService(engine);
    this.graphql = new GraphqlService(engine);
  }

  /** Makes {@code server} serve these routes. */
  public HttpServer mount(Vertx vertx, HttpServer server) {
    var router = Router.router(vertx);
    if (!corsOrigins.isEmpty()) {
      router.route().handler(new CrossOrigin(corsOrigins)::handle);
    }
    routes.forEach(route -> router.route(route.path()).handler(context -> enter(route, context)));
    router
        .errorHandler(400, refusals::malformed)
        .errorHandler(404, this::unknownRoute)
        .errorHandler(500, context -> refusals.fail(context, context.failure()));
    return server.requestHandler(router).invalidRequestHandler(refusals::unreadable);
  }

  private void enter(Route route, RoutingContext context) {
    var request = context.request();
    try {
      if (guard != null) {
        var headers = request.headers();
        guard.check(headers.getAll(HttpHeaders.HOST), headers.getAll(HttpHeaders.ORIGIN));
      }
      if (route.takes(request.method())) {
        route.handler().handle(context);
      } else {
        wrongMethod(route, context);
      }
    } catch (Refusal refusal) {
      refusals.answer(context, refusal);
    } catch (KeysPending pending) {
      enterAfter(pending, route, context);
    }
  }

  /** Every route settles its caller before it does anything, so it can be entered again. */
  private void enterAfter(KeysPending pending, Route route, RoutingContext context) {
    context.put(WAITED_FOR_KEYS, true).request().pause();
    Future.fromCompletionStage(pending.fetch(), context.vertx().getOrCreateContext())
        .andThen(
            fetched -> {
              context.request().resume();
              if (!context.response().closed()) {
                enter(route, context);
              }
            })
        .onFailure(cause -> refusals.fail(context, cause));
  }

  private void mcp(RoutingContext context) {
    post(
        context,
        (caller, body) -> mcp.handle(caller, body, context.request().headers()::getAll),
        (sameContext, reply) -> Responses.send(sameContext, reply.httpStatus(), reply.json()));
  }

  private void graphql(RoutingContext context) {
    post(
        context,
        (caller, body) -> graphql.handle(caller, context.request(), body),
        (sameContext, reply) -> Responses.send(sameContext, reply.httpStatus(), reply.json()));
  }

  private void execute(RoutingContext context) {
    post(context, (caller, body) -> engine.execute(caller, body, Channel.HTTP), Responses::answer);
  }

  private void capabilities(RoutingContext context) {
    var caller = caller(context);
    var parameters = context.queryParams();
    parameters.getAll("actor").forEach(actor -> Identity.confirmActor(caller, actor));
    Responses.answer(context, engine.capabilities(caller, parameters.get("entity"), Channel.HTTP));
  }

  private void invoke(RoutingContext context) {
    var name = Objects.requireNonNull(context.pathParam("name"));
    postObject(
        context, (caller, arguments) -> engine.invoke(caller, name, arguments, Channel.HTTP));
  }

  private void ground(RoutingContext context) {
    postObject(context, (caller, request) -> engine.ground(caller, request, Channel.HTTP));
  }

  private void approvals(RoutingContext context) {
    await(context, engine.approvals(caller(context)), Responses::answer);
  }

  private void decide(RoutingContext context) {
    var id = Objects.requireNonNull(context.pathParam("id"));
    postObject(context, (caller, decision) -> engine.decide(caller, id, decision));
  }

  /** An empty body stands for an empty object, since a capability may take no arguments. */
  private void postObject(
      RoutingContext context,
      BiFunction<Caller, Map<String, @Nullable Object>, CompletionStage<Answer>> work) {
    post(
        context,
        (caller, body) ->
            work.apply(
                caller,
                body.length == 0 ? Map.of() : Envelope.parse(body, engine.model().limits())),
        Responses::answer);
  }

  private void console(RoutingContext context) {
    console.serve(context, Objects.requireNonNullElse(context.pathParam("file"), "index.html"));
  }

  private void openApi(RoutingContext context) {
    Responses.send(context, 200, Json.bytes(OpenApi.of(engine, caller(context))));
  }

  private void describeResource(RoutingContext context, String path) {
    resource.describe(context, path);
  }

  private void metrics(RoutingContext context) {
    metrics.scrape(context).onFailure(cause -> refusals.fail(context, cause));
  }

  private void ready(RoutingContext context) {
    engine.isReady().thenAccept(ready -> Responses.answer(context, ready ? OK : NOT_READY));
  }

  /**
   * The caller is settled first, so that a stranger's body is never held in memory, and again if
   * the model changed while the body came.
   */
  @SuppressWarnings("ReferenceEquality")
  private <T> void post(
      RoutingContext context,
      BiFunction<Caller, byte[], CompletionStage<T>> work,
      BiConsumer<RoutingContext, T> respond) {
    var model = engine.model();
    var caller = caller(context);
    RequestBody.read(context, caller, model.limits())
        .map(body -> work.apply(engine.model() == model ? caller : caller(context, false), body))
        .onComplete(
            stage -> await(context, stage, respond), cause -> refusals.fail(context, cause));
  }

  /** Responds on the request's own event loop, or cancels the work if the client hangs up. */
  private <T> void await(
      RoutingContext context, CompletionStage<T> work, BiConsumer<RoutingContext, T> respond) {
    var future = work.toCompletableFuture();
    if (!future.isDone()) {
      context.addEndHandler(ended -> future.cancel(false));
    }
    Future.fromCompletionStage(future, context.vertx().getOrCreateContext())
        .andThen(
            (result, failure) -> {
              if (failure == null) {
                respond.accept(context, result);
              }
            })
        .onFailure(
            cause -> {
              if (!future.isCancelled()) {
                refusals.fail(context, cause);
              }
            });
  }

  private Caller caller(RoutingContext context) {
    return caller(context, context.get(WAITED_FOR_KEYS) == null);
  }

  private Caller caller(RoutingContext context, boolean mayWait) {
    var request = context.request();
    var arrival = Refusals.arrival(context, engine.model().version());
    try {
      var caller =
          identity
              .caller(request.headers().getAll(HttpHeaders.AUTHORIZATION), mayWait)
              .via(arrival);
      context.put(Refusals.CALLER, caller);
      return caller;
    } catch (Refusal refusal) {
      if (refusal.status() == Status.UNAUTHENTICATED) {
        context.response().putHeader("WWW-Authenticate", resource.challenge(request));
      }
      throw refusal;
    }
  }

  private void wrongMethod(Route route, RoutingContext context) {
    var message = route.path() + " does not take " + Names.quote(context.request().method().name());
    var refusal = Refusal.invalid("wrong_method", "", message + ".", "Send " + route + ".");
    context.response().putHeader(HttpHeaders.ALLOW, route.allowed());
    refusals.report(context, refusal);
    Responses.send(context, 405, refusal.answer().json());
  }

  private void unknownRoute(RoutingContext context) {
    var problem =
        new Problem(
            "unknown_route",
            "",
            "There is no route " + Names.quote(String.valueOf(context.request().path())) + ".",
            "The routes are " + Names.list(routes.stream().map(Route::toString).toList()) + ".");
    refusals.answer(context, new Refusal(Status.NOT_FOUND, problem));
  }
}
