package dev.foundgine.postgres.oracle;

import dev.foundgine.model.Caller;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Formula;
import dev.foundgine.model.Grant;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Role;
import dev.foundgine.model.Tenancy;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** The rows and relationships that exist for one caller. */
final class View {
  /** On whose behalf something is read. */
  enum Sight {
    /** The request's: fields need a grant, and are masked. */
    CALLER,
    /** A member's that the role names: any field, but only the caller's rows. */
    NAMED,
    /** A grant's {@code via}: the caller's rows, joined on values that are not masked. */
    VIA,
    /** A rule's: all of the tenant's rows and fields. */
    RULE
  }

  final Model model;
  final Role role;
  final Caller caller;
  private final Data data;
  private final Map<Entity, List<Row>> visible = new HashMap<>();
  private final IdentityHashMap<Formula, Predicate<Row>> rules = new IdentityHashMap<>();
  private final Map<List<Object>, List<Row>> joined = new HashMap<>();

  View(Model model, Data data, Caller caller) {
    this.model = model;
    this.data = data;
    this.caller = caller;
    role = model.roles().declared(caller.role()).orElseThrow();
  }

  Entity entity(String name) {
    return model.entities().declared(name).orElseThrow();
  }

  static Member member(Entity entity, String name) {
    return entity.members().declared(name).orElseThrow();
  }

  /** The rows that the caller may read. */
  List<Row> rows(Entity entity) {
    var rows = visible.get(entity);
    if (rows == null) {
      rows = tenantRows(entity).stream().filter(row -> isGranted(entity, row)).toList();
      visible.put(entity, rows);
    }
    return rows;
  }

  private List<Row> tenantRows(Entity entity) {
    return data.of(entity.name()).stream()
        .filter(
            row ->
                !entity.isTenanted()
                    || role.allTenants()
                    || isSame(caller.tenant(), tenant(entity, row)))
        .toList();
  }

  private boolean isGranted(Entity entity, Row row) {
    var grant = role.grant(entity).orElse(null);
    if (grant == null) {
      return role.mayRead(entity);
    }
    return (grant.where() == null || admits(entity, grant.where(), row))
        && (grant.via() == null || !follow(entity, grant.via(), Sight.VIA).apply(row).isEmpty());
  }

  private boolean admits(Entity entity, Formula rule, Row row) {
    return rules.computeIfAbsent(rule, key -> Rules.compile(this, entity, rule)).test(row);
  }

  /** Whether {@code member} shows on this row, and does not read as null. */
  boolean shows(Entity entity, Member member, Row row) {
    return role.condition(entity, member).map(rule -> admits(entity, rule, row)).orElse(true);
  }

  Object tenant(Entity entity, Row row) {
    return switch (entity.tenancy()) {
      case Tenancy.Shared shared -> null;
      case Tenancy.ByField byField -> row.get(byField.field().name());
      case Tenancy.Via via -> {
        var parent = model.target(via.relationship());
        yield data.of(parent.name()).stream()
            .filter(
                other ->
                    via.relationship().on().stream()
                        .allMatch(on -> isSame(row.get(on.mine()), other.get(on.theirs()))))
            .findAny()
            .map(other -> tenant(parent, other))
            .orElse(null);
      }
    };
  }

  private static boolean isSame(Object a, Object b) {
    return a != null && Values.equal(a, b);
  }

  /**
   * The rows that a relationship reaches from a row, each once.
   *
   * @throws Denied if it may not be followed
   */
  Function<Row, List<Row>> follow(Entity entity, Member.Relationship relationship, Sight sight) {
    Function<Row, List<Row>> reach = List::of;
    for (var hop : model.hops(entity, relationship)) {
      if (sight == Sight.CALLER
          && !(role.mayRead(hop.to()) && (isGivenOutright(hop) || mayJoin(hop)))) {
        throw new Denied(entity, relationship);
      }
      reach =
          reach.andThen(
              rows ->
                  rows.stream().flatMap(row -> join(hop, row, sight).stream()).distinct().toList());
    }
    return reach;
  }

  private boolean isGivenOutright(Model.Hop hop) {
    var reversed =
        hop.join().on().stream().map(on -> new Member.Join.Pair(on.theirs(), on.mine())).toList();
    return role.names(hop.from(), hop.join())
        || hop.join().equals(via(hop.from()))
        || (via(hop.to()) instanceof Member.Join back
            && model.target(back) == hop.from()
            && back.on().equals(reversed));
  }

  private Member.Relationship via(Entity entity) {
    return role.grant(entity).map(Grant::via).orElse(null);
  }

  private boolean mayJoin(Model.Hop hop) {
    var on = hop.join().on();
    return mayJoinOn(hop.from(), on.stream().map(pair -> hop.from().stored(pair.mine())).toList())
        && mayJoinOn(hop.to(), on.stream().map(pair -> hop.to().stored(pair.theirs())).toList());
  }

  private boolean mayJoinOn(Entity entity, List<Member.Stored> fields) {
    return fields.equals(entity.key())
        || fields.stream()
            .allMatch(field -> entity.isTenantField(field) || role.mayRead(entity, field));
  }

  private List<Row> join(Model.Hop hop, Row row, Sight sight) {
    var key = List.of(hop.join().name(), row, sight);
    var rows = joined.get(key);
    if (rows == null) {
      var candidates = sight == Sight.RULE ? tenantRows(hop.to()) : rows(hop.to());
      rows = candidates.stream().filter(other -> joins(hop, row, other, sight)).toList();
      joined.put(key, rows);
    }
    return rows;
  }

  private boolean joins(Model.Hop hop, Row row, Row other, Sight sight) {
    for (var on : hop.join().on()) {
      if (!isSame(row.get(on.mine()), other.get(on.theirs()))
          || ((sight == Sight.CALLER || sight == Sight.NAMED)
              && !(shows(hop.from(), hop.from().stored(on.mine()), row)
                  && shows(hop.to(), hop.to().stored(on.theirs()), other)))) {
        return false;
      }
    }
    return !hop.from().isTenanted()
        || !hop.to().isTenanted()
        || isSame(tenant(hop.from(), row), tenant(hop.to(), other));
  }

  /** Whether a request may mention the member anywhere. */
  boolean mayUse(Entity entity, Member member) {
    try {
      if (member instanceof Member.Relationship relationship) {
        var unused = follow(entity, relationship, Sight.CALLER);
      } else {
        var unused = new Expressions(this, entity, Sight.CALLER).member(member);
      }
      return role.mayRead(entity);
    } catch (Denied denied) {
      return false;
    }
  }
}
