package dev.foundgine.write;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.foundgine.authorization.AuthorizedGraph;
import dev.foundgine.authorization.WriteAuthorizer;
import dev.foundgine.authorization.WriteAuthorizer.Given;
import dev.foundgine.execution.Call;
import dev.foundgine.execution.PreparedRead;
import dev.foundgine.execution.Provider;
import dev.foundgine.graph.Effect;
import dev.foundgine.graph.Effect.Operation;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Input;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Role;
import dev.foundgine.model.WriteGrant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prepares each kind of change once for each role. */
final class ChangePlans {
  private static final int MOST = 2_000;

  /**
   * A change, and the tests of its rows before and after it.
   *
   * @param references those whose fields the caller gives
   * @param needs the caller's values that the server sets fields from
   */
  record ChangePlan(
      WriteGrant grant,
      PreparedRead change,
      Optional<PreparedRead> before,
      Optional<PreparedRead> after,
      List<Member.Join> references,
      List<Expr.Param> needs) {}

  private record Key(
      Role role,
      Set<String> claims,
      Entity entity,
      Operation operation,
      List<Given> fields,
      boolean bulk) {}

  private final Model model;
  private final Provider provider;
  private final Cache<Key, ChangePlan> plans =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(MOST).build();

  ChangePlans(Model model, Provider provider) {
    this.model = model;
    this.provider = provider;
  }

  ChangePlan of(Call call, Entity entity, Operation operation, List<Given> fields, boolean bulk) {
    return plans.get(
        new Key(call.role(), call.claims().values().keySet(), entity, operation, fields, bulk),
        this::prepare);
  }

  private ChangePlan prepare(Key key) {
    var authorizer =
        new WriteAuthorizer(
            model, key.role(), key.claims(), key.entity(), key.operation(), key.fields());
    var change = authorizer.change(key.fields(), key.bulk());
    var given = key.fields().stream().map(Given::field).toList();
    var references =
        references(key.entity()).stream()
            .filter(
                join ->
                    join.on().stream()
                        .anyMatch(pair -> given.contains(key.entity().stored(pair.mine()))))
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
    return new ChangePlan(
        authorizer.grant(),
        prepare(change),
        key.operation() == Operation.CREATE
            ? Optional.empty()
            : authorizer.inspection(null).map(this::prepare),
        key.operation() == Operation.DELETE
            ? Optional.empty()
            : authorizer.inspection(references).map(this::prepare),
        references,
        needs);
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
    // A join from a row's own key is the far end of a reference, unless the database says
    // otherwise.
    declared.removeIf(
        join ->
            !isKey(model.target(join), join.on().stream().map(Member.Join.Pair::theirs))
                || isKey(entity, join.on().stream().map(Member.Join.Pair::mine)));
    var distinct = new LinkedHashMap<List<Object>, Member.Join>();
    for (var join :
        Stream.concat(declared.stream(), provider.foreignKeys(entity).stream()).toList()) {
      var fields =
          join.on().stream()
              .map(pair -> entity.stored(pair.mine()))
              .filter(field -> !entity.isTenantField(field))
              .collect(Collectors.toSet());
      // Of several entities over one table, the one that the model relates to stands for it.
      distinct.putIfAbsent(List.of(model.target(join).table(), fields), join);
    }
    return List.copyOf(distinct.values());
  }

  private static boolean isKey(Entity entity, Stream<String> names) {
    var fields =
        names
            .map(entity::stored)
            .filter(field -> !entity.isTenantField(field))
            .collect(Collectors.toSet());
    return !fields.isEmpty()
        && fields.equals(
            entity.key().stream()
                .filter(field -> !entity.isTenantField(field))
                .collect(Collectors.toSet()));
  }
}
