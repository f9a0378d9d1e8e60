package dev.foundgine.write;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.foundgine.authorization.AuthorizedGraph;
import dev.foundgine.authorization.WriteAuthorizer;
import dev.foundgine.authorization.WriteAuthorizer.Given;
import dev.foundgine.capacity.Heap;
import dev.foundgine.execution.Call;
import dev.foundgine.execution.PreparedRead;
import dev.foundgine.execution.Provider;
import dev.foundgine.graph.Effect;
import dev.foundgine.graph.Effect.Operation;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Input;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.graph.Source;
import dev.foundgine.intent.Shape;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Role;
import dev.foundgine.model.WriteGrant;
import dev.foundgine.read.Reads;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prepares each kind of change once for each role. */
final class ChangePlans {
  private static final int BYTES_A_PLAN = 6_000;
  private static final int BYTES_A_FIELD = 600;
  private static final int BYTES_A_SHAPE_BYTE = 16;

  /**
   * A change, and the tests of its rows before and after it.
   *
   * @param references those whose fields the caller gives
   * @param needs the caller's values that the server sets fields from
   * @param copied the fields that the server sets from other rows
   * @param selfContained whether it depends on other rows only as far as foreign keys guard them
   */
  record ChangePlan(
      Kind kind,
      WriteGrant grant,
      PreparedRead change,
      Optional<PreparedRead> before,
      Optional<PreparedRead> after,
      List<Member.Join> references,
      List<Expr.Param> needs,
      List<Member.Stored> copied,
      boolean selfContained) {

    boolean keepsKeys() {
      return ((Effect.Change) change.ir().plan().effect())
          .assignments().stream()
              .map(Effect.Assignment::field)
              .noneMatch(kind.entity().key()::contains);
    }
  }

  record Kind(
      Role role,
      Set<String> claims,
      Entity entity,
      Operation operation,
      List<Given> fields,
      boolean bulk,
      int schemaEdition) {
    WriteAuthorizer authorizer(Model model) {
      return new WriteAuthorizer(model, role, claims, entity, operation, fields);
    }
  }

  /** A plan is prepared once, so its statement stands for it. */
  private record Use(Provider.Statement change, @Nullable Shape shape) {}

  private final Reads reads;
  private final Model model;
  private final Provider provider;
  private final Cache<Kind, ChangePlan> plans =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(Heap.WRITE_SHAPES.bytes() / 2)
          .<Kind, ChangePlan>weigher(
              (kind, plan) -> BYTES_A_PLAN + BYTES_A_FIELD * kind.fields().size())
          .build();

  private final Cache<Use, Optional<DirectChange>> direct =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(Heap.WRITE_SHAPES.bytes() / 2)
          .<Use, Optional<DirectChange>>weigher(
              (use, change) ->
                  BYTES_A_PLAN
                      + (use.shape() == null ? 0 : BYTES_A_SHAPE_BYTE * use.shape().size()))
          .build();

  ChangePlans(Reads reads) {
    this.reads = reads;
    this.model = reads.model();
    this.provider = reads.provider();
  }

  Optional<DirectChange> direct(ChangePlan plan, @Nullable Shape shape) {
    return direct.get(
        new Use(plan.change().statement(), shape), use -> DirectChange.prepare(reads, plan, shape));
  }

  ChangePlan of(Call call, Entity entity, Operation operation, List<Given> fields, boolean bulk) {
    return plans.get(
        new Kind(
            call.role(),
            call.claims().values().keySet(),
            entity,
            operation,
            fields,
            bulk,
            provider.schemaEdition()),
        this::prepare);
  }

  private ChangePlan prepare(Kind kind) {
    var authorizer = kind.authorizer(model);
    var change = authorizer.change(kind.fields(), kind.bulk());
    var given = kind.fields().stream().map(Given::field).toList();
    var references =
        references(kind.entity()).stream()
            .filter(
                join ->
                    join.on().stream()
                        .anyMatch(pair -> given.contains(kind.entity().stored(pair.mine()))))
            .toList();
    var needs = new ArrayList<Expr.Param>();
    ((Effect.Change) change.effect())
        .assignments()
        .forEach(
            assignment ->
                Rewriter.visit(
                    assignment.value(),
                    node -> {
                      if (node instanceof Expr.Param param
                          && param.input() instanceof Input.OfCaller) {
                        needs.add(param);
                      }
                    }));
    var own = change.root().scan().source();
    var copied =
        ((Effect.Change) change.effect())
            .assignments().stream()
                .filter(
                    assignment ->
                        Rewriter.contains(assignment.value(), node -> mayChange(node, own)))
                .map(Effect.Assignment::field)
                .toList();
    var after =
        kind.operation() == Operation.DELETE
            ? Optional.<AuthorizedGraph>empty()
            : authorizer.inspection(references);
    var guarded =
        provider.foreignKeys(kind.entity()).stream()
            .map(join -> ends(kind.entity(), join))
            .toList();
    boolean dependent =
        !copied.isEmpty()
            || (after.isPresent()
                && Rewriter.contains(after.get().root(), node -> mayChange(node, own)));
    return new ChangePlan(
        kind,
        authorizer.grant(),
        prepare(change),
        kind.operation() == Operation.CREATE
            ? Optional.empty()
            : authorizer.inspection(null).map(this::prepare),
        after.map(this::prepare),
        references,
        needs,
        copied,
        !dependent
            && references.stream().allMatch(join -> guarded.contains(ends(kind.entity(), join))));
  }

  /** Whether it reads more of another row than the key and tenant of one that is referred to. */
  private static boolean mayChange(Expr node, Source own) {
    if (!(node instanceof Expr.Column(var source, var field)) || source == own) {
      return false;
    }
    var origin = source.origin();
    return origin == null
        || origin.join().many()
        || !(source.entity().key().contains(field) || source.entity().isTenantField(field));
  }

  private PreparedRead prepare(AuthorizedGraph graph) {
    return PreparedRead.of(graph, false, provider);
  }

  /** Those that the database knows of, and those that the model declares from either end. */
  private List<Member.Join> references(Entity entity) {
    var declared =
        new ArrayList<Member.Join>(
            entity.members(Member.Join.class).stream().filter(join -> !join.many()).toList());
    for (var other : model.entities().all()) {
      for (var join : other.members(Member.Join.class)) {
        if (model.target(join) == entity) {
          declared.add(
              new Member.Join(
                  join.declaration(),
                  false,
                  other.name(),
                  join.on().stream()
                      .map(
                          pair ->
                              new Member.Join.Pair(
                                  /* mine= */ pair.theirs(), /* theirs= */ pair.mine()))
                      .toList()));
        }
      }
    }
    declared.removeIf(join -> !isReference(entity, join));
    var distinct = new LinkedHashMap<List<Object>, Member.Join>();
    for (var join :
        Stream.concat(declared.stream(), provider.foreignKeys(entity).stream()).toList()) {
      // Of several entities over one table, the one that the model relates to stands for it.
      distinct.putIfAbsent(ends(entity, join), join);
    }
    return List.copyOf(distinct.values());
  }

  private List<Object> ends(Entity entity, Member.Join join) {
    return List.of(model.target(join).table(), fields(entity, join, Member.Join.Pair::mine));
  }

  /**
   * A join from a row's own key is the far end of a reference, unless the database says otherwise.
   */
  private boolean isReference(Entity entity, Member.Join join) {
    var target = model.target(join);
    var mine = fields(entity, join, Member.Join.Pair::mine);
    var theirs = fields(target, join, Member.Join.Pair::theirs);
    return !isKey(entity, mine)
        && (isKey(target, theirs)
            || (provider.isUnique(target, theirs) && !provider.isUnique(entity, mine)));
  }

  private static Set<Member.Stored> fields(
      Entity entity, Member.Join join, Function<Member.Join.Pair, String> end) {
    return join.on().stream()
        .map(end)
        .map(entity::stored)
        .filter(field -> !entity.isTenantField(field))
        .collect(Collectors.toSet());
  }

  private static boolean isKey(Entity entity, Set<Member.Stored> fields) {
    return !fields.isEmpty()
        && fields.equals(
            entity.key().stream()
                .filter(field -> !entity.isTenantField(field))
                .collect(Collectors.toSet()));
  }
}
