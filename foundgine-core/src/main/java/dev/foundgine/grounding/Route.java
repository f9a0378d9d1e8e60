package dev.foundgine.grounding;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Model;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A way from an entity's rows to related ones. */
record Route(Entity from, List<Model.Hop> hops, int cost) {

  static Route at(Entity entity) {
    return new Route(entity, List.of(), 0);
  }

  Entity to() {
    return hops.isEmpty() ? from : hops.getLast().to();
  }

  boolean isEmpty() {
    return hops.isEmpty();
  }

  boolean isMany() {
    return hops.stream().anyMatch(hop -> hop.join().many());
  }

  /** Whether it goes up to a parent and down again, so that the rows only share something. */
  boolean turns() {
    return IntStream.range(1, hops.size())
        .anyMatch(i -> !hops.get(i - 1).join().many() && hops.get(i).join().many());
  }

  /** Whether nobody would need a verb to say how the two ends are related. */
  boolean isPlain() {
    return hops.stream().skip(1).noneMatch(hop -> hop.join().many());
  }

  Route then(Route more) {
    return new Route(from, Lists.join(hops, more.hops), cost + more.cost);
  }

  Route withoutLast() {
    return new Route(from, hops.subList(0, hops.size() - 1), cost);
  }

  /** The path to a member of the last entity. */
  String path(String member) {
    return isEmpty() ? member : path() + "." + member;
  }

  String path() {
    return hops.stream().map(hop -> hop.join().name()).collect(Collectors.joining("."));
  }

  String describe() {
    return isEmpty() ? from.name() : from.name() + "." + path();
  }
}
