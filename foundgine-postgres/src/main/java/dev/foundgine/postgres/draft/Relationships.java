package dev.foundgine.postgres.draft;

import static java.util.Objects.requireNonNull;

import dev.foundgine.model.TableName;
import dev.foundgine.postgres.catalog.Column;
import dev.foundgine.postgres.catalog.ColumnTypes;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives sketches both ends of each foreign key, and the paths across link tables. */
final class Relationships {

  /**
   * A foreign key whose to-one end has its name.
   *
   * @param role what the referring row calls the other, such as "original language"
   */
  private record Link(
      Sketch from,
      Sketch to,
      Map<String, String> columns,
      Words role,
      String name,
      boolean declared) {}

  /** The way across a link table, in by one of its keys and out by the other. */
  private record Crossing(Link near, Link far) {
    /** The short name that it would like, with the entity that would have it. */
    String wish() {
      return near.to().name + "." + far.role().plural().camel();
    }
  }

  private final Map<Link, String> reverseNames = new HashMap<>();

  private Relationships() {}

  /** In rounds, so that when names collide the more direct relationship gets the shorter one. */
  static void add(
      Map<TableName, Sketch> sketches, List<Reference> references, @Nullable Tenants tenants) {
    var byChild = new LinkedHashMap<Sketch, List<Link>>();
    for (var reference : references) {
      var from = requireNonNull(sketches.get(reference.from().tableName()));
      var link = toOne(from, requireNonNull(sketches.get(reference.to().tableName())), reference);
      byChild.computeIfAbsent(from, child -> new ArrayList<>()).add(link);
      if (tenants != null && tenants.path(from.table).filter(reference::equals).isPresent()) {
        from.tenantVia = link.name();
      }
    }
    var relationships = new Relationships();
    byChild.values().forEach(links -> links.forEach(link -> relationships.reverse(link, links)));
    var crossings = new ArrayList<Crossing>();
    byChild.forEach(
        (child, all) -> {
          var links = all.stream().filter(link -> !isToTenant(link)).toList();
          if (isLinkTable(child, links)) {
            crossings.add(new Crossing(links.getFirst(), links.getLast()));
            crossings.add(new Crossing(links.getLast(), links.getFirst()));
          }
        });
    var rivals = crossings.stream().collect(Collectors.groupingBy(Crossing::wish));
    crossings.forEach(
        each -> relationships.through(each, requireNonNull(rivals.get(each.wish())).size() == 1));
  }

  private static Link toOne(Sketch from, Sketch to, Reference reference) {
    var key = reference.key();
    var columns = new LinkedHashMap<String, String>();
    for (int i = 0; i < key.columns().size(); i++) {
      columns.put(key.columns().get(i), key.targetColumns().get(i));
    }
    if (columns.size() > 1 && from.tenantColumn != null && to.tenantColumn != null) {
      // Every join equates the tenants anyway.
      columns.remove(from.tenantColumn, to.tenantColumn);
    }
    var role = role(columns, to);
    var name = from.scope.claim(role.camel(), longer(role, to.thing()).camel());
    var link = new Link(from, to, columns, role, name, reference.isDeclared());
    from.relate(name, Json.object("one", to.name, "join", join(link, false)), link.declared());
    return link;
  }

  /** For when the column has taken the role's own name. It says no word twice. */
  private static Words longer(Words role, Words thing) {
    if (role.snake().endsWith(thing.snake())) {
      return role.then("row");
    }
    return thing.snake().endsWith("_" + role.snake()) ? thing : role.then(thing);
  }

  /** What is left of the columns' names once what makes them a pointer is taken away. */
  private static Words role(Map<String, String> columns, Sketch to) {
    var stems = new HashSet<String>();
    columns.forEach(
        (mine, theirs) -> {
          var name = Words.of(mine).snake();
          var target = Words.of(theirs).snake();
          if (columns.size() == 1) {
            stems.add(stem(name, target, to.thing().snake()));
          } else if (name.endsWith("_" + target)) {
            stems.add(name.substring(0, name.length() - target.length() - 1));
          }
        });
    return stems.size() == 1 && !stems.contains("")
        ? new Words(stems.iterator().next())
        : to.thing();
  }

  private static String stem(String column, String target, String thing) {
    if (Names.normalize(column).equals(Names.normalize(thing) + "id")) {
      return thing;
    }
    var stem = Pointers.unmarked(column);
    if (!stem.equals(column)) {
      return stem;
    }
    if (column.equals(target)) {
      return thing;
    }
    // Where words run together, as in ownerid, an ending counts if the target's name has it too.
    return Stream.of("uuid", "id", "code", "key", "number")
        .filter(mark -> target.endsWith(mark) && column.matches(".{3,}" + mark))
        .findFirst()
        .map(mark -> column.substring(0, column.length() - mark.length()))
        .orElse(column);
  }

  private void reverse(Link link, List<Link> siblings) {
    var from = link.from();
    boolean one = isUnique(from, link.columns().keySet());
    var plain = one ? from.thing() : from.things();
    var qualified = one ? Words.of(from.name).singular() : Words.of(from.name).plural();
    var byRole = plain.then("by").then(link.role()).camel();
    // Of several keys to one table, only one that is named after that table goes without saying.
    boolean obvious =
        siblings.stream()
            .filter(other -> other.to() == link.to() && !other.equals(link))
            .allMatch(
                other ->
                    link.role().equals(link.to().thing()) && !other.role().equals(link.role()));
    var scope = link.to().scope;
    var name =
        obvious ? scope.claim(plain.camel(), qualified.camel(), byRole) : scope.claim(byRole);
    link.to()
        .relate(
            name,
            Json.object(one ? "one" : "many", from.name, "join", join(link, true)),
            link.declared());
    reverseNames.put(link, name);
  }

  private static Map<String, String> join(Link link, boolean reversed) {
    var join = new LinkedHashMap<String, String>();
    link.columns()
        .forEach(
            (from, to) -> {
              var mine = link.from().field(from);
              var theirs = link.to().field(to);
              join.put(reversed ? theirs : mine, reversed ? mine : theirs);
            });
    return join;
  }

  private static boolean isToTenant(Link link) {
    return link.columns().keySet().stream().allMatch(c -> c.equals(link.from().tenantColumn));
  }

  /** Whether a table only pairs the rows of two others, give or take an id and timestamps. */
  private static boolean isLinkTable(Sketch sketch, List<Link> links) {
    if (links.size() != 2
        || links.stream()
            .anyMatch(link -> link.to() == sketch || isUnique(sketch, link.columns().keySet()))) {
      return false;
    }
    var pair =
        links.stream()
            .flatMap(link -> link.columns().keySet().stream())
            .collect(Collectors.toSet());
    var others =
        sketch.table.columns().stream()
            .filter(c -> !pair.contains(c.name()) && !c.name().equals(sketch.tenantColumn))
            .toList();
    return others.isEmpty()
        || (isUnique(sketch, pair) && others.stream().allMatch(c -> isBookkeeping(sketch, c)));
  }

  private static boolean isBookkeeping(Sketch sketch, Column column) {
    return ColumnTypes.natural(column).isPointInTime()
        || sketch.key().equals(List.of(column.name()));
  }

  /** Of several ways to the same rows, none gets the short name: it would pass for all of them. */
  private void through(Crossing crossing, boolean alone) {
    var near = crossing.near();
    var far = crossing.far();
    var things = far.role().plural();
    var via = things.then("via").then(near.from().things()).camel();
    var scope = near.to().scope;
    var path = List.of(requireNonNull(reverseNames.get(near)), far.name());
    near.to()
        .relate(
            alone ? scope.claim(things.camel(), via) : scope.claim(via),
            Map.of("through", path),
            near.declared() && far.declared());
  }

  private static boolean isUnique(Sketch sketch, Set<String> columns) {
    var within = new HashSet<>(columns);
    if (sketch.tenantColumn != null) {
      within.add(sketch.tenantColumn);
    }
    return sketch.table.isUniqueWithin(within);
  }
}
