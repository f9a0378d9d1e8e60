package dev.foundgine.engine;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Refusal;
import dev.foundgine.authorization.RoleView;
import dev.foundgine.discovery.Discovery;
import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.Gate;
import dev.foundgine.execution.Provider;
import dev.foundgine.intent.IntentReader;
import dev.foundgine.intent.Request;
import dev.foundgine.intent.Shape;
import dev.foundgine.model.Actor;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Role;
import dev.foundgine.result.Cursors;
import dev.foundgine.result.PageWriter;
import dev.foundgine.syntax.Digests;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import dev.foundgine.syntax.SyntaxException;
import dev.foundgine.trace.Trace;
import java.time.Clock;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** The engine: it takes a request from any door through the same stages. */
final class Pipeline implements Engine {
  private static final long CACHE_BYTES = 48 << 20;

  private record Key(Role role, Shape shape) {}

  private record RoleState(RoleView view, Discovery discovery) {}

  private final Model model;
  private final Provider provider;
  private final Clock clock;
  private final Gate gate;
  private final boolean explainToEveryRole;
  private final Admission admission;
  private final Set<String> predicateWords = new HashSet<>();
  private final Map<String, Caller> callersByToken = new HashMap<>();
  private final Map<String, RoleState> roles = new HashMap<>();
  private final Cache<Key, Prepared> shapes =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(CACHE_BYTES)
          .<Key, Prepared>weigher((key, prepared) -> prepared.weight(key.shape()))
          .build();

  Pipeline(Model model, Provider provider, Clock clock, Gate gate, boolean explainToEveryRole) {
    this.model = model;
    this.provider = provider;
    this.clock = clock;
    this.gate = gate;
    this.explainToEveryRole = explainToEveryRole;
    this.admission = new Admission(model.limits());
    for (var role : model.roles().all()) {
      var view = new RoleView(model, role);
      roles.put(role.name(), new RoleState(view, new Discovery(model, view)));
    }
    model.actors().values().stream()
        .filter(actor -> actor.tokenSha256() != null)
        .forEach(actor -> callersByToken.put(actor.tokenSha256(), actor.caller()));
    for (var entity : model.entities().all()) {
      for (var predicate : entity.members(Member.Predicate.class)) {
        if (predicate.valueOf() != null) {
          predicateWords.add(Names.normalize(predicate.name()));
          predicate
              .declaration()
              .aliases()
              .forEach(alias -> predicateWords.add(Names.normalize(alias.name())));
        }
      }
    }
  }

  @Override
  public Model model() {
    return model;
  }

  @Override
  public Optional<Caller> authenticate(String token) {
    // Only digests are compared, so the time that a look-up takes says nothing about a token.
    return Optional.ofNullable(callersByToken.get(Digests.sha256(token)));
  }

  @Override
  public Optional<Caller> actor(String id) {
    return Optional.ofNullable(model.actors().get(id)).map(Actor::caller);
  }

  @Override
  public CompletionStage<Boolean> isReady() {
    return provider.isReady();
  }

  @Override
  public Answer capabilities(Caller caller, @Nullable String entity, Channel channel) {
    try {
      var discovery = roleOf(caller).discovery();
      var today = LocalDate.ofInstant(clock.instant(), model.timeZone());
      return entity == null || entity.isBlank()
          ? discovery.overview(today, mostCharacters(channel))
          : discovery.entity(entity, today);
    } catch (RuntimeException failure) {
      return Failures.answer(failure);
    }
  }

  @Override
  public CompletionStage<Answer> execute(Caller caller, byte[] intent, Channel channel) {
    Refusal refusal;
    try {
      if (intent.length <= model.limits().get(Limit.REQUEST_BYTES)) {
        return execute(caller, Json.asObject(Json.parse(intent)), channel);
      }
      refusal =
          model
              .limits()
              .exceeded(Limit.REQUEST_BYTES, "", "The request has more bytes", "Split it.");
    } catch (SyntaxException e) {
      refusal =
          Refusal.invalid(
              "malformed_json",
              "",
              "The request is not a JSON object: " + e.getMessage() + ".",
              "Send an intent such as {\"resource\": \"…\", \"select\": [\"…\"]}.");
    }
    return CompletableFuture.completedFuture(refusal.answer());
  }

  @Override
  public CompletionStage<Answer> execute(
      Caller caller, Map<String, ? extends @Nullable Object> intent, Channel channel) {
    try {
      admission.enter(caller);
    } catch (Refusal refusal) {
      return CompletableFuture.completedFuture(refusal.answer());
    }
    CompletionStage<Answer> answer;
    try {
      answer = read(caller, intent, channel);
    } catch (RuntimeException | StackOverflowError failure) {
      answer = CompletableFuture.failedFuture(failure);
    }
    return answer.handle(
        (done, failure) -> {
          admission.leave(caller);
          return failure == null ? done : Failures.answer(failure);
        });
  }

  private CompletionStage<Answer> read(
      Caller caller, Map<String, ? extends @Nullable Object> intent, Channel channel) {
    var state = roleOf(caller);
    var request = IntentReader.read(intent, predicateWords);
    if (request.actor() != null && !request.actor().equals(caller.id())) {
      throw Refusal.denied(
          "identity_in_request",
          "actor",
          "'actor' is not the authenticated actor.",
          "Remove it: identity comes from the bearer token.");
    }
    var role = state.view().role();
    var prepared =
        shapes.get(
            new Key(role, request.shape()),
            key -> Prepared.of(model, state.view(), key.shape(), provider));

    var cursors = new Cursors(prepared.query(), caller, request.values());
    var arguments =
        new Arguments(model, caller, request.values(), clock, page(request, prepared, cursors));
    var writer =
        new PageWriter(
            prepared.read().ir(),
            prepared.rows(),
            cursors,
            model.limits(),
            mostCharacters(channel));
    Trace trace = null;
    if (request.explain() && (explainToEveryRole || role.mayExplain())) {
      trace = new Trace(arguments);
      trace.resolved(
          channel.name().toLowerCase(Locale.ROOT),
          intent,
          request,
          state.discovery().capabilities(),
          prepared.graph());
    }
    var answer = new Run(prepared, gate, provider.name(), arguments, writer, trace).start();
    return request.explain() && trace == null
        ? answer.thenApply(plain -> plain.with("note", "This role may not use 'explain'."))
        : answer;
  }

  private Arguments.Page page(Request request, Prepared prepared, Cursors cursors) {
    var limits = model.limits();
    int rows =
        request.limit() == null
            ? limits.get(Limit.DEFAULT_ROWS)
            : Arguments.rowCount(request.limit(), "limit", Limit.MAX_ROWS, limits);
    var after = request.after();
    return after == null
        ? Arguments.Page.first(rows)
        : cursors.page(prepared.read().ir(), after, rows);
  }

  private RoleState roleOf(Caller caller) {
    var state = roles.get(caller.role());
    if (state == null) {
      throw Refusal.denied("unknown_role", "", "The caller's role is not in the model.", null);
    }
    return state;
  }

  private int mostCharacters(Channel channel) {
    return channel == Channel.MCP ? model.limits().get(Limit.MCP_CHARACTERS) : Integer.MAX_VALUE;
  }
}
