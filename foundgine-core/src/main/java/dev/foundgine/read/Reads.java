package dev.foundgine.read;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.foundgine.answer.Answer;
import dev.foundgine.authorization.AuthorizationBinding;
import dev.foundgine.authorization.Authorizer;
import dev.foundgine.authorization.RoleView;
import dev.foundgine.capacity.Heap;
import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.Call;
import dev.foundgine.execution.Gate;
import dev.foundgine.execution.PreparedRead;
import dev.foundgine.execution.Provider;
import dev.foundgine.execution.Table;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Input;
import dev.foundgine.graph.OperationGraph;
import dev.foundgine.intent.IntentReader;
import dev.foundgine.intent.Request;
import dev.foundgine.intent.Shape;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Model;
import dev.foundgine.model.Role;
import dev.foundgine.observation.Recorder;
import dev.foundgine.observation.Stage;
import dev.foundgine.resolution.Resolver;
import dev.foundgine.result.Cursors;
import dev.foundgine.result.PageWriter;
import dev.foundgine.syntax.Digests;
import dev.foundgine.trace.Trace;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** The reads of one model on one provider. */
public final class Reads {

  private record Key(Role role, Set<String> claims, Shape shape, boolean ofWrittenRows) {}

  private final Model model;
  private final Provider provider;
  private final Gate gate;
  private final Set<String> predicateWords;
  private final Map<Role, RoleView> views = new HashMap<>();
  private final Cache<Key, Prepared> shapes =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(Heap.SHAPES.bytes())
          .<Key, Prepared>weigher((key, prepared) -> prepared.weight(key.shape()))
          .build();

  public Reads(Model model, Provider provider, Gate gate) {
    this.model = model;
    this.provider = provider;
    this.gate = gate;
    model.roles().all().forEach(role -> views.put(role, new RoleView(model, role)));
    this.predicateWords = IntentReader.predicateWords(model);
  }

  public Model model() {
    return model;
  }

  public Provider provider() {
    return provider;
  }

  public Gate gate() {
    return gate;
  }

  public RoleView view(Role role) {
    return Objects.requireNonNull(views.get(role));
  }

  public Request split(Map<String, ? extends @Nullable Object> intent) {
    return IntentReader.read(intent, predicateWords);
  }

  /**
   * Resolves, authorizes, plans, verifies and compiles a shape, unless that has been done.
   *
   * @param ofWrittenRows whether it is confined to the rows that a write is about
   */
  public Prepared prepare(Call call, Shape shape, boolean ofWrittenRows) {
    return prepare(call, shape, ofWrittenRows, Recorder.OFF);
  }

  /** How many shapes are prepared now. */
  public long shapes() {
    return shapes.estimatedSize();
  }

  private Prepared prepare(Call call, Shape shape, boolean ofWrittenRows, Recorder recorder) {
    return shapes.get(
        new Key(call.role(), call.claims().values().keySet(), shape, ofWrittenRows),
        key -> compile(key, recorder));
  }

  private Prepared compile(Key key, Recorder recorder) {
    recorder.stage(Stage.RESOLVE);
    var query =
        Digests.fingerprint(key.shape().query().toString(), String.valueOf(key.ofWrittenRows()));
    var graph = new Resolver(model, view(key.role())).resolve(key.shape().query());
    if (key.ofWrittenRows()) {
      var scan = graph.root().scan();
      graph =
          new OperationGraph(
              graph
                  .root()
                  .withRows(scan.withFilter(new Expr.Chosen(scan.source(), Input.Picked.WRITTEN))),
              graph.picks());
    }
    recorder.stage(Stage.AUTHORIZE);
    var authorized = Authorizer.authorize(model, key.role(), key.claims(), graph, query);
    recorder.stage(Stage.PLAN);
    return Prepared.of(authorized, graph, key.shape(), query, provider);
  }

  /** Sends one prepared statement, if the gate lets it through. */
  public CompletionStage<Table> send(
      PreparedRead read, AuthorizationBinding binding, Arguments arguments) {
    return read.statement().run(gate.permit(read.ir(), binding, arguments.call()), arguments);
  }

  /**
   * Answers one read.
   *
   * @param mostCharacters where a page ends early
   * @param tracing starts a trace, if one is wanted
   */
  public CompletionStage<Answer> answer(
      Call call,
      Map<String, ? extends @Nullable Object> intent,
      int mostCharacters,
      Trace.@Nullable Opening tracing) {
    return answer(call, intent, mostCharacters, tracing, Recorder.OFF);
  }

  /** The same for a read that is a whole request, and not part of a write or of grounding. */
  public CompletionStage<Answer> answer(
      Call call,
      Map<String, ? extends @Nullable Object> intent,
      int mostCharacters,
      Trace.@Nullable Opening tracing,
      Recorder recorder) {
    var request = split(intent);
    var prepared = prepare(call, request.shape(), false, recorder);
    recorder.stage(Stage.BIND);
    var cursors = new Cursors(prepared.query(), call.caller(), request.values());
    var arguments =
        new Arguments(model, call, request.values(), page(call, request, prepared, cursors));
    var writer =
        new PageWriter(
            prepared.read().ir(), prepared.rows(), cursors, model.limits(), mostCharacters);
    Trace trace = null;
    if (tracing != null) {
      trace = new Trace(arguments);
      trace.resolved(tracing.channel(), intent, request, tracing.capabilities(), prepared.graph());
    }
    return new Run(this, prepared, arguments, writer, trace, recorder).start();
  }

  private Arguments.Page page(Call call, Request request, Prepared prepared, Cursors cursors) {
    var limits = model.limits();
    int asked =
        request.limit() == null
            ? limits.get(Limit.DEFAULT_ROWS)
            : Arguments.rowCount(request.limit(), "limit", Limit.MAX_ROWS, limits);
    int rows = Math.min(asked, call.claims().maxRows());
    var after = request.after();
    return after == null
        ? Arguments.Page.first(rows)
        : cursors.page(prepared.read().ir(), after, rows);
  }
}
