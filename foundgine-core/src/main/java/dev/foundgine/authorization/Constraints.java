package dev.foundgine.authorization;

import dev.foundgine.answer.Refusal;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Expr.Rule.Purpose;
import dev.foundgine.graph.Fallibility;
import dev.foundgine.graph.Input;
import dev.foundgine.graph.Links;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Operator;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.graph.Scan;
import dev.foundgine.graph.Source;
import dev.foundgine.model.Formula;
import dev.foundgine.model.Grant;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Role;
import dev.foundgine.model.Tenancy;
import dev.foundgine.model.Type;
import dev.foundgine.resolution.Formulas;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out which rows of a source exist for a role. */
final class Constraints {
  private final Decision decision;
  private final Model model;
  private final Role role;

  /** A rule's own scans see the whole tenant, and its names need no grant. */
  private final Rewriter withinTenant =
      new Rewriter() {
        @Override
        public Expr expr(Expr expr) {
          return switch (expr) {
            case Expr.Mention mention -> expr(mention.body());
            case Expr.Link link -> sameTenant(link);
            default -> super.expr(expr);
          };
        }

        @Override
        public Scan scan(Scan scan) {
          return super.scan(scan).withConstraint(tenant(scan.source()));
        }
      };

  Constraints(Decision decision) {
    this.decision = decision;
    this.model = decision.model();
    this.role = decision.role();
  }

  /** The tenant, the request's claims, the grant's {@code where} and its {@code via}. */
  Expr rows(Source source) {
    if (!role.mayRead(source.entity())) {
      return Logic.FALSE;
    }
    var tenant = tenant(source);
    var grant = role.grant(source.entity());
    return Logic.and(
        tenant,
        claimed(source),
        grant.map(Grant::where).map(where -> where(source, where, tenant)).orElse(Logic.TRUE),
        grant.map(Grant::via).map(via -> via(source, via)).orElse(Logic.TRUE));
  }

  /** {@code value}, or null outside the member's {@code when}. */
  Expr masked(Source source, Member member, Expr value) {
    return role.condition(source.entity(), member)
        .<Expr>map(
            when ->
                new Expr.Masked(
                    source,
                    member,
                    decision.issue(source, Purpose.WHEN, member, rule(when, source)),
                    value))
        .orElse(value);
  }

  /** A caller of one tenant has both ends in that tenant already; one of all tenants does not. */
  Expr sameTenant(Expr.Link link) {
    var to = link.to();
    var origin = Objects.requireNonNull(to.origin());
    var from = origin.from();
    if (!role.allTenants() || !from.entity().isTenanted() || !to.entity().isTenanted()) {
      return link;
    }
    var equal = Expr.test(Operator.MATCHES, tenantOf(to), tenantOf(from));
    return new Expr.Link(
        to,
        Logic.and(link.condition(), decision.issue(to, Purpose.SAME_TENANT, to.entity(), equal)));
  }

  /** The key, and the tenant too where the rows of several tenants can meet. */
  List<Expr> identity(Source source) {
    var entity = source.entity();
    var fields = new LinkedHashSet<>(entity.key());
    if (role.allTenants()
        && !fields.isEmpty()
        && entity.tenancy() instanceof Tenancy.ByField(var tenant)) {
      fields.add(tenant);
    }
    return fields.stream().<Expr>map(field -> new Expr.Column(source, field)).toList();
  }

  /** The row is the one that a pick settled on, or one of those that a write is about. */
  Expr chosen(Expr.Chosen chosen) {
    var source = chosen.source();
    var identity = identity(source);
    boolean written = chosen.pick() == Input.Picked.WRITTEN;
    var values = new ArrayList<Expr>();
    identity.forEach(
        part ->
            values.add(
                new Expr.Param(
                    new Input.Picked(chosen.pick(), values.size()),
                    written ? part.type().asArray() : part.type())));
    var tests =
        written
            ? Stream.of(
                new Expr.Apply(
                    Operator.ROW_IN,
                    Stream.concat(identity.stream(), values.stream()).toList(),
                    Type.BOOL))
            : IntStream.range(0, identity.size())
                .mapToObj(i -> Expr.test(Operator.MATCHES, identity.get(i), values.get(i)));
    return Logic.and(
        tests.map(test -> decision.issue(source, Purpose.PICKED, source.entity(), test)).toList());
  }

  /** A claim is a filter, so it needs its field like any other. */
  Expr claimed(Source source) {
    if (decision.claims().isEmpty()) {
      return Logic.TRUE;
    }
    var entity = source.entity();
    var conditions = new ArrayList<Expr>();
    for (var field : entity.members(Member.Stored.class)) {
      var claim = field.claim();
      if (claim != null && decision.claims().contains(claim)) {
        if (role.mayRead(entity)
            && (!role.mayRead(entity, field) || role.condition(entity, field).isPresent())) {
          throw Refusal.denied(
              "field_denied",
              "claims." + claim,
              "This role may not read " + entity.name() + "." + field.name() + ".",
              "Leave the claim out.");
        }
        var equal =
            Expr.test(
                Operator.MATCHES,
                new Expr.Column(source, field),
                new Expr.Param(new Input.Claimed(claim), field.type()));
        conditions.add(decision.issue(source, Purpose.CLAIM, entity, equal));
      }
    }
    return Logic.and(conditions);
  }

  /** One of the model's own expressions, which sees all of the tenant's rows and fields. */
  Expr withinTenant(Expr resolved) {
    return withinTenant.expr(resolved);
  }

  Expr tenant(Source source) {
    if (role.allTenants()) {
      return Logic.TRUE;
    }
    return switch (source.entity().tenancy()) {
      case Tenancy.Shared shared -> Logic.TRUE;
      case Tenancy.ByField(var field) -> {
        var equal =
            Expr.test(
                Operator.MATCHES,
                new Expr.Column(source, field),
                new Expr.Param(Input.OfCaller.TENANT, field.type()));
        yield decision.issue(source, Purpose.TENANT, source.entity(), equal);
      }
      case Tenancy.Via(var join) -> {
        var owner = Links.follow(model, source, join, "");
        yield decision.issue(
            source,
            Purpose.TENANT,
            source.entity(),
            new Expr.Exists(owner.withConstraint(tenant(owner.source()))));
      }
    };
  }

  private Expr tenantOf(Source source) {
    if (source.entity().tenancy() instanceof Tenancy.Via(var join)) {
      var owner = Links.follow(model, source, join, "");
      return new Expr.Lookup(List.of(owner), tenantOf(owner.source()));
    }
    return new Expr.Column(source, ((Tenancy.ByField) source.entity().tenancy()).field());
  }

  private Expr where(Source source, Formula where, Expr tenant) {
    var body = rule(where, source);
    // Another tenant's values must not be able to make this tenant's reads fail.
    var safe =
        Fallibility.failsOnSomeRow(body) ? Expr.test(Operator.IF, tenant, body, Logic.FALSE) : body;
    return decision.issue(source, Purpose.WHERE, source.entity(), safe);
  }

  private Expr via(Source source, Member.Relationship via) {
    var hops =
        Links.hops(model, source, via, "").stream()
            .map(
                hop ->
                    new Scan(hop.source(), sameTenant((Expr.Link) hop.link()), Logic.TRUE)
                        .withConstraint(rows(hop.source())))
            .toList();
    return decision.issue(source, Purpose.VIA, source.entity(), Links.exists(hops, hops.getLast()));
  }

  private Expr rule(Formula formula, Source source) {
    return withinTenant.expr(Formulas.rule(model, formula, source));
  }
}
