package dev.foundgine.graph;

import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Builds the scans that follow relationships. */
public final class Links {
  private Links() {}

  /** The rows that one join reaches from {@code from}. */
  public static Scan follow(Model model, Source from, Member.Join join, String path) {
    var to = new Source(model.target(join), new Source.Origin(from, join), path);
    var equalities = new ArrayList<Expr>();
    for (var pair : pairs(to)) {
      equalities.add(
          Expr.test(
              Operator.MATCHES,
              new Expr.Column(to, to.entity().stored(pair.theirs())),
              new Expr.Column(from, from.entity().stored(pair.mine()))));
    }
    return new Scan(to, new Expr.Link(to, Logic.and(equalities)), Logic.TRUE);
  }

  /** A scan for each hop of {@code relationship}, each linked to the one before. */
  public static List<Scan> hops(
      Model model, Source from, Member.Relationship relationship, String path) {
    var scans = new ArrayList<Scan>();
    for (var hop : model.hops(from.entity(), relationship)) {
      scans.add(follow(model, scans.isEmpty() ? from : scans.getLast().source(), hop.join(), path));
    }
    return scans;
  }

  /** The rows at the end of {@code hops}, each once, however many ways lead to it. */
  public static Scan reached(List<Scan> hops) {
    var last = hops.getLast();
    if (hops.size() == 1) {
      return last;
    }
    // One join of all the hops between, since a database can turn only that into a semi-join.
    var between =
        hops.getFirst()
            .withJoins(List.copyOf(hops.subList(1, hops.size() - 1)))
            .withFilter(last.link());
    return new Scan(last.source(), new Expr.Exists(between), Logic.TRUE);
  }

  /** Whether some way along {@code hops} ends in a row of {@code last}, which replaces the last. */
  public static Expr exists(List<Scan> hops, Scan last) {
    Expr exists = new Expr.Exists(last);
    for (var hop : hops.subList(0, hops.size() - 1).reversed()) {
      exists = new Expr.Exists(hop.withFilter(exists));
    }
    return exists;
  }

  /** Whether the join that leads to {@code source} found a row. */
  public static Expr.Present present(Source source) {
    return new Expr.Present(source, source.entity().stored(pairs(source).getFirst().theirs()));
  }

  /** The fields that are compared to reach {@code to}. Authorization sees to the tenants. */
  public static List<Member.Join.Pair> pairs(Source to) {
    var origin = Objects.requireNonNull(to.origin());
    var from = origin.from().entity();
    var others =
        origin.join().on().stream()
            .filter(
                pair ->
                    !(from.isTenantField(from.stored(pair.mine()))
                        && to.entity().isTenantField(to.entity().stored(pair.theirs()))))
            .toList();
    return others.isEmpty() ? origin.join().on() : others;
  }
}
