package dev.foundgine.execution;

import dev.foundgine.authorization.Decision;
import dev.foundgine.authorization.WriteAuthorizer;
import dev.foundgine.graph.Effect;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Expr.Rule.Purpose;
import dev.foundgine.graph.Groups;
import dev.foundgine.graph.Input;
import dev.foundgine.graph.Level;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Operator;
import dev.foundgine.graph.Scan;
import dev.foundgine.graph.Source;
import dev.foundgine.model.Grant;
import dev.foundgine.model.Member;
import dev.foundgine.model.Role;
import dev.foundgine.model.Tenancy;
import dev.foundgine.model.Type;
import dev.foundgine.model.WriteGrant;
import dev.foundgine.plan.Plan;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Proves that a plan still obeys its role: every scan carries its constraint, and only permitted
 * fields are read. It walks the tree by itself, so that a slip in a rewrite cannot hide from it.
 */
public final class Verifier {

  /** On whose authority an expression reads. */
  private enum Reader {
    CALLER,
    /** A member that the role names: any field, but only the role's rows. */
    GRANT,
    /** A rule: any field, and any row of the tenant. */
    RULE
  }

  private final Decision decision;
  private final Role role;

  private Verifier(Decision decision) {
    this.decision = decision;
    this.role = decision.role();
  }

  /**
   * Accepts a plan.
   *
   * @param continued whether the read goes on from a cursor
   * @throws IllegalStateException if the plan would read what the role may not, which is a bug
   */
  public static ExecutionIR verify(Plan plan, boolean continued) {
    var verifier = new Verifier(plan.decision());
    switch (plan.effect()) {
      case Effect.Read read -> verifier.level(plan.root(), plan.paging() == Plan.Paging.KEYSET);
      case Effect.Inspect inspect -> verifier.inspection(plan.root());
      case Effect.Change change -> {
        verifier.change(plan.root().scan(), change);
        verifier.returned(plan.root());
      }
    }
    verifier.expr(plan.seekGuard(), Reader.CALLER);
    return new ExecutionIR(plan, continued);
  }

  /** It reads only the written rows, and of them only what the policy's own tests say. */
  private void inspection(Level level) {
    var scan = level.scan();
    require(
        carries(conjuncts(scan.filter()), scan.source(), Purpose.PICKED)
            && level.nested().isEmpty(),
        "being confined to a write's rows",
        scan.source());
    if (scan.source().entity().tenancy() instanceof Tenancy.ByField) {
      scan(scan, Reader.RULE);
    }
    for (var verdict : level.values()) {
      require(
          isRule(verdict.value(), scan.source(), Purpose.CHECK),
          "a test as it was issued",
          scan.source());
      expr(verdict.value(), Reader.RULE);
    }
  }

  private void change(Scan scan, Effect.Change change) {
    var source = scan.source();
    var entity = source.entity();
    var grant = role.write(decision.model(), entity);
    var fields =
        grant.map(
            change.operation() == Effect.Operation.CREATE
                ? WriteGrant::create
                : WriteGrant::update);
    require(
        change.operation() == Effect.Operation.DELETE
            ? grant.filter(WriteGrant::delete).isPresent()
            : fields.isPresent(),
        "leave to " + change.operation(),
        source);
    var set = new HashSet<Member.Stored>();
    for (var assignment : change.assignments()) {
      var field = assignment.field();
      if (assignment.value() instanceof Expr.Rule rule
          && rule.purpose() == Purpose.SET
          && decision.issued(rule, field)) {
        set.add(field);
        expr(rule.body(), Reader.RULE);
      } else {
        boolean namesTenant =
            entity.isTenantField(field)
                && role.allTenants()
                && change.operation() == Effect.Operation.CREATE;
        require(
            namesTenant || fields.filter(granted -> granted.writable().contains(field)).isPresent(),
            "leave to write " + field.name(),
            source);
        expr(assignment.value(), Reader.CALLER);
      }
    }
    if (change.operation() != Effect.Operation.DELETE) {
      require(
          set.containsAll(fields.orElseThrow().set().keySet()),
          "the fields that the server sets",
          source);
    }
    if (change.operation() != Effect.Operation.CREATE) {
      var filter = conjuncts(scan.filter());
      require(
          carries(filter, source, Purpose.PICKED) || carries(filter, source, Purpose.CHECK),
          "being confined to rows that were found, or that pass its tests",
          source);
      scan(scan, Reader.CALLER);
    } else if (entity.tenancy() instanceof Tenancy.ByField(var tenant) && !role.allTenants()) {
      require(set.contains(tenant), "its tenant", source);
    }
  }

  /** A change returns the policy's own verdicts, and fields only beside the one that hides them. */
  private void returned(Level level) {
    var source = level.scan().source();
    boolean shows = false;
    boolean hides = false;
    for (var output : level.values()) {
      var value = output.value();
      expr(value, Reader.CALLER);
      if (!isRule(value, source, Purpose.CHECK)) {
        shows = true;
      } else if (output.name().equals(WriteAuthorizer.READABLE)) {
        var readable = ((Expr.Rule) value).body();
        scan(new Scan(source, Logic.TRUE, Logic.TRUE).withConstraint(readable), Reader.CALLER);
        hides = true;
      }
    }
    require(level.nested().isEmpty() && (hides || !shows), "a test of what it returns", source);
  }

  /** {@code orderIsShown} says that the order's values reach the caller, in a cursor. */
  private void level(Level level, boolean orderIsShown) {
    switch (level.rows()) {
      case Scan scan -> scan(scan, Reader.CALLER);
      case Groups groups -> {
        for (var grain : groups.grains()) {
          scan(grain.scan(), Reader.CALLER);
          Stream.concat(grain.keys().stream(), grain.aggregates().stream())
              .forEach(column -> expr(column.value(), Reader.CALLER));
        }
        expr(groups.having(), Reader.CALLER);
      }
    }
    for (var window : level.windows()) {
      expr(window.value(), Reader.CALLER);
      window.per().forEach(value -> expr(value, Reader.CALLER));
      window.order().forEach(sort -> tiebreakOrExpr(sort.value(), level));
    }
    expr(level.afterWindows(), Reader.CALLER);
    level.identity().forEach(part -> tiebreakOrExpr(part, level));
    for (var sort : level.order()) {
      if (orderIsShown) {
        expr(sort.value(), Reader.CALLER);
      } else {
        tiebreakOrExpr(sort.value(), level);
      }
    }
    level.values().forEach(output -> expr(output.value(), Reader.CALLER));
    level.nested().forEach(output -> level(output.level(), false));
  }

  private void tiebreakOrExpr(Expr value, Level level) {
    if (!(value instanceof Expr.Column(var source, var field)
        && source == level.scan().source()
        && (source.entity().key().contains(field) || source.entity().isTenantField(field)))) {
      expr(value, Reader.CALLER);
    }
  }

  private void scan(Scan scan, Reader reader) {
    var source = scan.source();
    var entity = source.entity();
    var carried = conjuncts(scan.constraint());
    if (!carried.contains(new Expr.Constant(false, Type.BOOL))) {
      if (entity.isTenanted() && !role.allTenants()) {
        require(
            carried.stream()
                .anyMatch(
                    rule ->
                        isRule(rule, source, Purpose.TENANT)
                            && isTenantTest(((Expr.Rule) rule).body(), source)),
            "its tenant's constraint",
            source);
      }
      if (reader != Reader.RULE) {
        require(role.mayRead(entity), "a grant", source);
        long claimed =
            entity.members(Member.Stored.class).stream()
                .filter(field -> field.claim() != null && decision.claims().contains(field.claim()))
                .count();
        require(
            carried.stream().filter(rule -> isRule(rule, source, Purpose.CLAIM)).count() == claimed,
            "the request's claims",
            source);
        var grant = role.grant(entity);
        require(
            grant.map(Grant::where).isEmpty() || carries(carried, source, Purpose.WHERE),
            "its row rule",
            source);
        require(
            grant.map(Grant::via).isEmpty() || carries(carried, source, Purpose.VIA),
            "its 'via'",
            source);
      }
    }
    expr(scan.link(), reader);
    expr(scan.constraint(), reader);
    scan.joins().forEach(join -> scan(join, reader));
    expr(scan.filter(), reader);
  }

  private boolean carries(List<Expr> conditions, Source source, Purpose purpose) {
    return conditions.stream().anyMatch(rule -> isRule(rule, source, purpose));
  }

  private boolean isRule(Expr expr, Source source, Purpose purpose) {
    return expr instanceof Expr.Rule rule
        && rule.source() == source
        && rule.purpose() == purpose
        && decision.issued(rule, source.entity());
  }

  /** Worked out from the model again, rather than taken on the authorizer's word. */
  private static boolean isTenantTest(Expr test, Source source) {
    return switch (source.entity().tenancy()) {
      case Tenancy.Shared shared -> true;
      case Tenancy.ByField(var field) ->
          test.equals(
              Expr.test(
                  Operator.MATCHES,
                  new Expr.Column(source, field),
                  new Expr.Param(Input.OfCaller.TENANT, field.type())));
      case Tenancy.Via(var join) ->
          test instanceof Expr.Exists(var owner)
              && new Source.Origin(source, join).equals(owner.source().origin())
              && owner.link() instanceof Expr.Link;
    };
  }

  private void expr(Expr expr, Reader reader) {
    switch (expr) {
      case Expr.Param param -> {}
      case Expr.Constant constant -> {}
      case Expr.Ref ref -> {}
      case Expr.Present present -> {}
      case Expr.Column(var source, var field) ->
          require(
              reader != Reader.CALLER
                  || (role.mayRead(source.entity(), field) && isUnconditional(source, field)),
              "leave to read " + field.name(),
              source);
      case Expr.Apply apply -> apply.operands().forEach(operand -> expr(operand, reader));
      case Expr.Exists(var scan) -> scan(scan, reader);
      case Expr.Subquery(var scan, var aggregate) -> {
        scan(scan, reader);
        expr(aggregate, reader);
      }
      case Expr.Lookup(var joins, var value) -> {
        joins.forEach(join -> scan(join, reader));
        expr(value, reader);
      }
      case Expr.Link link -> link(link, reader);
      case Expr.Mention(var source, var member, var path, var body) -> {
        require(
            reader != Reader.CALLER || isUnconditional(source, member),
            "the condition of " + member.name(),
            source);
        boolean named = role.names(source.entity(), member);
        require(
            reader != Reader.CALLER || named || !member.sensitive(),
            "leave to read " + member.name(),
            source);
        expr(body, named && reader == Reader.CALLER ? Reader.GRANT : reader);
      }
      case Expr.Requested requested -> expr(requested.body(), Reader.CALLER);
      case Expr.Chosen chosen -> require(false, "an authorized pick", chosen.source());
      case Expr.Rule rule -> {
        require(
            decision.issued(rule, rule.source().entity()),
            "a rule as it was issued",
            rule.source());
        // A 'via' asks what the role may read, so its scans carry the role's own rules.
        expr(rule.body(), rule.purpose() == Purpose.VIA ? Reader.GRANT : Reader.RULE);
      }
      case Expr.Masked(var source, var member, var condition, var value) -> {
        require(
            condition instanceof Expr.Rule rule
                && rule.source() == source
                && decision.issued(rule, member),
            "the condition of " + member.name(),
            source);
        expr(((Expr.Rule) condition).body(), Reader.RULE);
        require(
            (value instanceof Expr.Column column
                    && column.source() == source
                    && column.field().equals(member))
                || (value instanceof Expr.Mention mention
                    && mention.source() == source
                    && mention.member().equals(member)),
            "the field that its condition is for",
            source);
        expr(value, Reader.GRANT);
      }
    }
  }

  private void link(Expr.Link link, Reader reader) {
    var to = link.to();
    var from = Objects.requireNonNull(to.origin()).from();
    var conditions = conjuncts(link.condition());
    if (role.allTenants()
        && reader != Reader.RULE
        && from.entity().isTenanted()
        && to.entity().isTenanted()) {
      require(carries(conditions, to, Purpose.SAME_TENANT), "the equality of tenants", to);
    }
    var joined = new HashSet<Expr>();
    for (var pair : Objects.requireNonNull(to.origin()).join().on()) {
      joined.add(new Expr.Column(from, from.entity().stored(pair.mine())));
      joined.add(new Expr.Column(to, to.entity().stored(pair.theirs())));
    }
    for (var condition : conditions) {
      var operands =
          condition instanceof Expr.Apply apply && apply.operator() == Operator.MATCHES
              ? apply.operands()
              : List.of(condition);
      for (var operand : operands) {
        if (!(joined.contains(operand)
            && operand instanceof Expr.Column(var source, var field)
            && isUnconditional(source, field))) {
          expr(operand, reader);
        }
      }
    }
  }

  private boolean isUnconditional(Source source, Member member) {
    return role.condition(source.entity(), member).isEmpty();
  }

  private static List<Expr> conjuncts(Expr condition) {
    return condition instanceof Expr.Apply apply && apply.operator() == Operator.AND
        ? apply.operands()
        : List.of(condition);
  }

  private static void require(boolean holds, String what, Source source) {
    if (!holds) {
      throw new IllegalStateException(
          "The plan uses " + source.entity().name() + " without " + what);
    }
  }
}
