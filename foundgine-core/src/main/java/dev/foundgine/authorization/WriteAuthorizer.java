package dev.foundgine.authorization;

import dev.foundgine.answer.Refusal;
import dev.foundgine.graph.Effect;
import dev.foundgine.graph.Effect.Assignment;
import dev.foundgine.graph.Effect.Operation;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Expr.Rule.Purpose;
import dev.foundgine.graph.Input;
import dev.foundgine.graph.Level;
import dev.foundgine.graph.Links;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Operator;
import dev.foundgine.graph.Output;
import dev.foundgine.graph.Scan;
import dev.foundgine.graph.Source;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Role;
import dev.foundgine.model.Tenancy;
import dev.foundgine.model.WriteGrant;
import dev.foundgine.resolution.Formulas;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies a role's write grant to one change of one entity, and builds the tests of its rows. */
public final class WriteAuthorizer {
  /** The verdict that a row is of the tenant, within the claims, and meets the grant's rule. */
  public static final String ALLOWED = "#allowed";

  public static final String NEEDS_APPROVAL = "#needsApproval";

  /** The verdict that every reference that was written points at a row the caller can read. */
  public static final String REFERS_WELL = "#refersWell";

  /** The verdict that the caller may read a row as it now is. */
  public static final String READABLE = "#readable";

  /** A field that the caller gives. {@code relative} adds its value to what is stored. */
  public record Given(Member.Stored field, boolean relative) {}

  private final Model model;
  private final Role role;
  private final Entity entity;
  private final Operation operation;
  private final WriteGrant grant;
  private final Decision decision;
  private final Constraints constraints;
  private final Source source;

  /**
   * Starts on one change.
   *
   * @throws Refusal if the role may not make it, or may not give one of its fields
   */
  public WriteAuthorizer(
      Model model,
      Role role,
      Set<String> claims,
      Entity entity,
      Operation operation,
      List<Given> given) {
    this(
        new Decision(model, role, claims, operation + " " + entity.name() + names(given)),
        new Source(entity, null, "resource"),
        operation,
        given);
  }

  private WriteAuthorizer(
      Decision decision, Source source, Operation operation, List<Given> given) {
    this.model = decision.model();
    this.role = decision.role();
    this.entity = source.entity();
    this.operation = operation;
    this.grant = require(model, role, entity, operation, given);
    this.decision = decision;
    this.constraints = new Constraints(decision);
    this.source = source;
  }

  /** Starts on a change of the rows of {@code read}, whose decision it adds to. */
  public static WriteAuthorizer of(AuthorizedGraph read, Operation operation, List<Given> given) {
    return new WriteAuthorizer(read.decision(), read.root().scan().source(), operation, given);
  }

  private static List<String> names(List<Given> given) {
    return given.stream().map(each -> each.field().name() + (each.relative() ? "+" : "")).toList();
  }

  /**
   * The grant under which the role may make such a change. A refusal's path is the field's name.
   *
   * @throws Refusal if there is none
   */
  public static WriteGrant require(
      Model model, Role role, Entity entity, Operation operation, List<Given> given) {
    var grant =
        role.write(model, entity)
            .filter(
                each ->
                    operation == Operation.DELETE
                        ? each.delete()
                        : fields(each, operation).isPresent())
            .orElseThrow(
                () ->
                    Refusal.denied(
                        "write_denied",
                        "",
                        "This role may not "
                            + operation
                            + " "
                            + entity.name()
                            + (entity.key().isEmpty() ? ", which has no key." : "."),
                        "The capabilities list what it may do."));
    for (var each : given) {
      var field = each.field();
      boolean namesTenant =
          entity.isTenantField(field) && role.allTenants() && operation == Operation.CREATE;
      if (!namesTenant
          && fields(grant, operation)
              .filter(fields -> fields.writable().contains(field))
              .isEmpty()) {
        throw Refusal.denied(
            "field_denied",
            field.name(),
            "This role may not write " + entity.name() + "." + field.name() + ".",
            "Leave it out; nothing was written.");
      }
      if (each.relative()
          && (!role.mayRead(entity, field) || role.condition(entity, field).isPresent())) {
        throw Refusal.denied(
            "field_denied",
            field.name(),
            "Adding to "
                + entity.name()
                + "."
                + field.name()
                + " reads it, which this role may not.",
            "Give its whole new value.");
      }
    }
    return grant;
  }

  private static Optional<WriteGrant.Fields> fields(WriteGrant grant, Operation operation) {
    return Optional.ofNullable(
        switch (operation) {
          case CREATE -> grant.create();
          case UPDATE -> grant.update();
          case DELETE -> null;
        });
  }

  public WriteGrant grant() {
    return grant;
  }

  /**
   * The change itself. Its values are {@link Input.Written}, each an array if it is {@code bulk}.
   */
  public AuthorizedGraph change(List<Given> given, boolean bulk) {
    var scan = operation == Operation.CREATE ? newRows() : writtenRows(constraints.rows(source));
    return new AuthorizedGraph(decision, level(scan, List.of()), List.of(), effect(given, bulk));
  }

  /**
   * The change with its tests, in one. An update changes the rows of {@code read} that pass the
   * tests before it. Each changed row returns what {@code read} selects, and then the verdicts.
   *
   * @param read the top level of the read that this was started {@link #of}, if there is one
   */
  public AuthorizedGraph directChange(
      @Nullable Level read, List<Given> given, boolean bulk, List<Member.Join> references) {
    var outputs = new ArrayList<Output>(read == null ? List.of() : read.outputs());
    var after = verdicts(references);
    after.merge(ALLOWED, ownTenant(), Logic::and);
    if (read != null) {
      after.put(READABLE, constraints.rows(source));
    }
    outputs.addAll(issued(after));
    var scan = newRows();
    if (read != null && operation == Operation.UPDATE) {
      var before = verdicts(null);
      var passes =
          Logic.and(
              before.getOrDefault(ALLOWED, Logic.TRUE),
              before.containsKey(NEEDS_APPROVAL)
                  ? Logic.not(before.get(NEEDS_APPROVAL))
                  : Logic.TRUE);
      scan =
          read.scan()
              .withFilter(
                  Logic.and(
                      read.scan().filter(), decision.issue(source, Purpose.CHECK, entity, passes)));
    }
    return new AuthorizedGraph(decision, level(scan, outputs), List.of(), effect(given, bulk));
  }

  private Effect.Change effect(List<Given> given, boolean bulk) {
    var assignments = new ArrayList<Assignment>();
    var arrays = new ArrayList<Expr.Param>();
    for (var each : given) {
      var field = each.field();
      var param =
          new Expr.Param(
              new Input.Written(assignments.size()), bulk ? field.type().asArray() : field.type());
      Expr value = bulk ? new Expr.Ref("v" + arrays.size(), field.type()) : param;
      arrays.add(param);
      assignments.add(
          new Assignment(
              field,
              each.relative()
                  ? new Expr.Apply(
                      Operator.ADD, List.of(new Expr.Column(source, field), value), field.type())
                  : value));
    }
    fields(grant, operation)
        .ifPresent(
            fields ->
                fields
                    .set()
                    .forEach(
                        (field, formula) ->
                            assignments.add(
                                set(
                                    field,
                                    constraints.withinTenant(
                                        Formulas.value(model, field, formula, source))))));
    if (operation == Operation.CREATE
        && entity.tenancy() instanceof Tenancy.ByField(var tenant)
        && given.stream().noneMatch(each -> each.field().equals(tenant))) {
      assignments.add(set(tenant, new Expr.Param(Input.OfCaller.TENANT, tenant.type())));
    }
    return new Effect.Change(
        operation,
        List.copyOf(assignments),
        bulk ? List.copyOf(arrays) : List.of(),
        cascades(grant, model.limits().get(Limit.DEPTH)));
  }

  /**
   * The tests of the change's rows; empty if there is nothing to test.
   *
   * @param references those that the change writes; null for the rows as they are before it
   */
  public Optional<AuthorizedGraph> inspection(@Nullable List<Member.Join> references) {
    var verdicts = verdicts(references);
    return verdicts.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new AuthorizedGraph(
                decision,
                level(writtenRows(ownTenant()), issued(verdicts)),
                List.of(),
                new Effect.Inspect()));
  }

  /** A row whose tenant comes by a reference has to be found even if that now leads elsewhere. */
  private Expr ownTenant() {
    return entity.tenancy() instanceof Tenancy.ByField ? constraints.tenant(source) : Logic.TRUE;
  }

  private Map<String, Expr> verdicts(@Nullable List<Member.Join> references) {
    boolean ownTenantField = entity.tenancy() instanceof Tenancy.ByField;
    var where = grant.where();
    var verdicts = new LinkedHashMap<String, Expr>();
    verdicts.put(
        ALLOWED,
        Logic.and(
            references == null
                ? Logic.TRUE
                : Logic.and(
                    ownTenantField ? Logic.TRUE : constraints.tenant(source),
                    constraints.claimed(source)),
            where == null
                ? Logic.TRUE
                : constraints.withinTenant(Formulas.rule(model, where, source))));
    verdicts.put(
        REFERS_WELL,
        references == null
            ? Logic.TRUE
            : Logic.and(references.stream().map(this::refersWell).toList()));
    verdicts.values().removeIf(Logic.TRUE::equals);
    Optional.ofNullable(grant.approval())
        .map(WriteGrant.Approval::when)
        .ifPresent(
            when ->
                verdicts.put(
                    NEEDS_APPROVAL,
                    constraints.withinTenant(Formulas.possibly(model, when, source))));
    return verdicts;
  }

  private List<Output> issued(Map<String, Expr> verdicts) {
    var outputs = new ArrayList<Output>();
    verdicts.forEach(
        (name, test) ->
            outputs.add(
                new Output.Value(
                    name, decision.issue(source, Purpose.CHECK, entity, test), false)));
    return outputs;
  }

  /**
   * Whether whatever {@code foreignKey} admits meets the test of {@code reference}: the key stays
   * within the tenant, and the caller reads all of that tenant's rows.
   */
  public boolean implies(Member.Join foreignKey, Member.Join reference) {
    var target = model.target(reference);
    var joined = new HashSet<>(reference.on());
    if (entity.tenancy() instanceof Tenancy.ByField(var mine)
        && target.tenancy() instanceof Tenancy.ByField(var theirs)) {
      joined.add(new Member.Join.Pair(mine.name(), theirs.name()));
    } else if (target.isTenanted()) {
      return false;
    }
    return model.target(foreignKey) == target
        && joined.equals(Set.copyOf(foreignKey.on()))
        && Logic.conjuncts(constraints.rows(new Source(target, null, ""))).stream()
            .allMatch(part -> part instanceof Expr.Rule rule && rule.purpose() == Purpose.TENANT);
  }

  private Expr refersWell(Member.Join reference) {
    var target = Links.follow(model, source, reference, "");
    var readable =
        new Scan(target.source(), constraints.sameTenant((Expr.Link) target.link()), Logic.TRUE)
            .withConstraint(constraints.rows(target.source()));
    var alternatives = new ArrayList<Expr>();
    Links.pairs(target.source())
        .forEach(
            pair ->
                alternatives.add(
                    Expr.test(
                        Operator.IS_NULL, new Expr.Column(source, entity.stored(pair.mine())))));
    alternatives.add(new Expr.Exists(readable));
    return Logic.or(alternatives);
  }

  /** The listed paths, each continued by what the role's grant for its last entity lists. */
  private Set<List<Member.Join>> cascades(WriteGrant from, int depth) {
    var paths = new HashSet<>(from.cascade());
    for (var path : from.cascade()) {
      var next = role.writes().get(model.target(path.getLast()));
      if (next != null && path.size() < depth) {
        cascades(next, depth - path.size())
            .forEach(rest -> paths.add(Stream.concat(path.stream(), rest.stream()).toList()));
      }
    }
    return paths;
  }

  private Assignment set(Member.Stored field, Expr value) {
    return new Assignment(field, decision.issue(source, Purpose.SET, field, value));
  }

  private Scan newRows() {
    return new Scan(source, Logic.TRUE, Logic.TRUE);
  }

  private Scan writtenRows(Expr constraint) {
    return new Scan(
            source, Logic.TRUE, constraints.chosen(new Expr.Chosen(source, Input.Picked.WRITTEN)))
        .withConstraint(constraint);
  }

  private Level level(Scan scan, List<Output> outputs) {
    return Level.of(scan, outputs, List.of()).withIdentity(constraints.identity(source));
  }
}
