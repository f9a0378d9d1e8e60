package dev.foundgine.resolution;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Input;
import dev.foundgine.graph.Links;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Operator;
import dev.foundgine.graph.Scan;
import dev.foundgine.graph.Source;
import dev.foundgine.intent.Node;
import dev.foundgine.model.Declaration;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A pick's {@code via}: what a candidate reaches along it that the origin reaches too. */
final class Neighbours {
  private final Model model;
  private final Context at;
  private final Member.Through via;
  private final int origin;

  /** {@code origin} is the pick that settles the row which candidates are compared with. */
  Neighbours(Resolution resolution, @Nullable Node given, int origin, Context at) {
    this.model = resolution.model;
    this.at = at;
    this.origin = origin;
    var entity = at.row().entity();
    if (given == null) {
      var offered =
          entity.members(Member.Relationship.class).stream()
              .filter(each -> resolution.names.visibility().shows(at.row().entity(), each))
              .map(Member::name)
              .toList();
      throw at.invalid(
          "missing_via",
          "'similarTo' needs 'via': the relationship whose rows similar ones have in common.",
          offered.isEmpty() ? null : "Use one of: " + Names.list(offered) + ".");
    }
    var path = new ArrayList<String>();
    for (var name : Paths.split(Nodes.text(given, at, "\"products\""))) {
      var relationship =
          resolution.names.member(
              entity, name, at.path(), Member.Relationship.class, "relationship");
      if (path.size() == model.limits().get(Limit.DEPTH)) {
        throw model
            .limits()
            .exceeded(
                Limit.DEPTH, at.path(), "'via' follows more relationships in a row", "Shorten it.");
      }
      path.add(relationship.name());
      entity = model.target(entity, relationship);
    }
    this.via = new Member.Through(unnamed(String.join(".", path), entity), List.copyOf(path));
  }

  String via() {
    return via.name();
  }

  /** The condition that the candidate is another row than the origin, and shares a neighbour. */
  Expr anyShared() {
    var candidate = at.row().source();
    var hops = Links.hops(model, candidate, via, at.path());
    var last = hops.getLast();
    return Logic.and(
        Logic.not(new Expr.Chosen(candidate, origin)),
        shortlisted(),
        Links.exists(hops, last.withFilter(leadsToOrigin(last.source()))));
  }

  /** How many neighbours it shares, each once however many ways lead to it. */
  Expr countShared() {
    var reached = Links.reached(Links.hops(model, at.row().source(), via, at.path()));
    return new Expr.Subquery(
        reached.withFilter(leadsToOrigin(reached.source())),
        new Expr.Apply(Operator.COUNT, List.of(Logic.TRUE, Logic.TRUE), Type.LONG));
  }

  /** Lets a provider that keeps a graph of its own narrow the search. */
  private Expr shortlisted() {
    var key = at.row().entity().key();
    if (key.size() > 1) {
      return Logic.TRUE;
    }
    var column = new Expr.Column(at.row().source(), key.getFirst());
    return Expr.test(
        Operator.NEAR_IN_GRAPH,
        new Expr.Mention(column.source(), column.field(), at.path(), column),
        new Expr.Param(new Input.Picked(origin, 0), column.type()),
        new Expr.Constant(via.name(), Type.TEXT));
  }

  /** Walks the way back, so that a database can start at the origin and fan out by its indexes. */
  private Expr leadsToOrigin(Source neighbour) {
    var scans = new ArrayList<Scan>();
    for (var hop : model.hops(at.row().entity(), via).reversed()) {
      var from = scans.isEmpty() ? neighbour : scans.getLast().source();
      scans.add(Links.follow(model, from, inverse(hop), at.path()));
    }
    var last = scans.getLast();
    return Links.exists(scans, last.withFilter(new Expr.Chosen(last.source(), origin)));
  }

  /** The model's own way back, which a role may have been given; else the same join, turned. */
  private static Member.Join inverse(Model.Hop hop) {
    var on =
        hop.join().on().stream()
            .map(pair -> new Member.Join.Pair(pair.theirs(), pair.mine()))
            .toList();
    var owner = hop.from().name();
    return hop.to().members(Member.Join.class).stream()
        .filter(back -> back.target().equals(owner) && Set.copyOf(back.on()).equals(Set.copyOf(on)))
        .findFirst()
        .orElseGet(
            () ->
                new Member.Join(
                    unnamed(hop.join().name() + " (backwards)", hop.to()), true, owner, on));
  }

  private static Declaration unnamed(String description, Entity near) {
    return new Declaration(description, List.of(), null, near.declaration().at());
  }
}
