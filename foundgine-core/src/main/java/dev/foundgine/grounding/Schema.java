package dev.foundgine.grounding;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.foundgine.authorization.RoleView;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Grant;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The part of a model that one role may see, and the routes through it. */
final class Schema {
  private static final int RIVAL_ROUTES = 6;
  private static final int CACHED_ORIGINS = 256;

  private final Model model;
  private final RoleView view;
  private final Map<Entity, List<Member>> members = new LinkedHashMap<>();
  private final Map<Entity, List<Member.Field>> fields = new HashMap<>();
  private final Map<Entity, List<Route>> edges = new HashMap<>();
  private final LoadingCache<Entity, Map<Entity, List<Route>>> routes =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumSize(CACHED_ORIGINS)
          .build(this::explore);

  Schema(Model model, RoleView view) {
    this.model = model;
    this.view = view;
    for (var entity : model.entities().all()) {
      if (view.shows(entity)) {
        members.put(
            entity,
            entity.members().all().stream().filter(member -> view.shows(entity, member)).toList());
      }
    }
    for (var entity : members.keySet()) {
      fields.put(entity, ownFields(entity));
      edges.put(
          entity,
          members(entity, Member.Relationship.class).stream()
              .map(relationship -> edge(entity, relationship))
              .toList());
    }
  }

  /** A relationship that is named for a role, as "approver" is, does not go without saying. */
  private Route edge(Entity entity, Member.Relationship relationship) {
    var route = route(entity, relationship);
    var name = English.key(English.words(relationship.name()));
    boolean plain = !route.isMany() && English.key(English.words(route.to().name())).endsWith(name);
    return new Route(entity, route.hops(), plain ? Cost.SLIGHT : Cost.LARGE);
  }

  Model model() {
    return model;
  }

  Set<Entity> entities() {
    return members.keySet();
  }

  boolean declares(String entityName) {
    return model.entities().declared(entityName).filter(view::shows).isPresent();
  }

  List<Member> members(Entity entity) {
    return members.getOrDefault(entity, List.of());
  }

  <M extends Member> List<M> members(Entity entity, Class<M> kind) {
    return members(entity).stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** The fields that say something about a row, which keys of other rows and tenants do not. */
  List<Member.Field> fields(Entity entity) {
    return fields.getOrDefault(entity, List.of());
  }

  private List<Member.Field> ownFields(Entity entity) {
    return members(entity, Member.Field.class).stream()
        .filter(field -> !entity.isTenantField(field) && !isReference(entity, field))
        .toList();
  }

  List<Member.Field> dates(Entity entity) {
    return fields(entity).stream().filter(Fields::isTime).toList();
  }

  /** The numbers that measure something. */
  List<Member.Field> amounts(Entity entity) {
    return fields(entity).stream()
        .filter(field -> field.type().isNumber() && !Fields.isTime(field))
        .filter(field -> !key(entity).contains(field) && !English.head(field).equals("id"))
        .filter(field -> !Fields.isIntegerFlag(field))
        .toList();
  }

  boolean isReference(Entity entity, Member.Field field) {
    return members(entity, Member.Join.class).stream()
        .filter(join -> !join.many() && join.on().size() == 1)
        .map(join -> join.on().getFirst().mine())
        .anyMatch(mine -> mine.equals(field.name()) && !entity.key().equals(List.of(field)));
  }

  /** Empty unless the role reads all of it. */
  List<Member.Field> key(Entity entity) {
    return view.role().mayReadKey(entity)
        ? entity.key().stream()
            .filter(field -> !entity.isTenantField(field))
            .map(Member.Field.class::cast)
            .toList()
        : List.of();
  }

  Optional<Member.Field> label(Entity entity) {
    return entity.label().filter(members(entity)::contains);
  }

  /** The fields by which a person tells rows apart. */
  List<Member.Field> identity(Entity entity) {
    return Stream.concat(key(entity).stream(), label(entity).stream()).distinct().toList();
  }

  /** Whether a rule already narrows the entity's rows for this role. */
  boolean isRestricted(Entity entity) {
    return view.role().grant(entity).filter(Grant::restrictsRows).isPresent();
  }

  Route route(Entity entity, Member.Relationship relationship) {
    return new Route(entity, model.hops(entity, relationship), 0);
  }

  /** The same way back, if the model declares it. */
  Optional<Route> reverse(Route route) {
    var hops = new ArrayList<Model.Hop>();
    for (var hop : route.hops().reversed()) {
      var back =
          members(hop.to(), Member.Join.class).stream()
              .map(join -> new Model.Hop(hop.to(), join, model.target(join)))
              .filter(other -> mirrors(hop, other))
              .findFirst();
      if (back.isEmpty()) {
        return Optional.empty();
      }
      hops.add(back.get());
    }
    return Optional.of(new Route(route.to(), hops, route.cost()));
  }

  static boolean mirrors(Model.Hop there, Model.Hop back) {
    return back.to().equals(there.from())
        && back.join().on().stream()
            .map(pair -> new Member.Join.Pair(/* mine= */ pair.theirs(), /* theirs= */ pair.mine()))
            .collect(Collectors.toSet())
            .equals(Set.copyOf(there.join().on()));
  }

  /** The cheapest routes of at least one hop, within the budget of hops. */
  List<Route> routes(Entity from, Entity to) {
    return from.equals(to)
        ? edges(from).stream().filter(edge -> edge.to().equals(to)).toList()
        : reach(from).getOrDefault(to, List.of());
  }

  /** As {@link #routes}, but an entity is reached from itself by staying there. */
  List<Route> ways(Entity from, Entity to) {
    return from.equals(to) ? List.of(Route.at(from)) : routes(from, to);
  }

  /** The routes to each entity that can be reached, nearest first. */
  Map<Entity, List<Route>> reach(Entity from) {
    return routes.get(from);
  }

  /** Whether any route at all leads there, however long. */
  boolean connects(Entity from, Entity to) {
    var seen = new HashSet<>(List.of(from));
    var open = new ArrayList<>(seen);
    while (!open.isEmpty()) {
      edges(open.removeLast()).stream().map(Route::to).filter(seen::add).forEach(open::add);
    }
    return !from.equals(to) && seen.contains(to);
  }

  private List<Route> edges(Entity entity) {
    return edges.getOrDefault(entity, List.of());
  }

  private Map<Entity, List<Route>> explore(Entity origin) {
    var found = new LinkedHashMap<Entity, List<Route>>();
    var open = new PriorityQueue<>(Comparator.comparingInt(Route::cost));
    open.add(Route.at(origin));
    while (!open.isEmpty()) {
      var route = open.remove();
      var rivals = found.computeIfAbsent(route.to(), first -> new ArrayList<>());
      if (!isRival(route.cost(), rivals)
          || rivals.stream().anyMatch(rival -> rival.hops().equals(route.hops()))) {
        continue;
      }
      rivals.add(route);
      for (var edge : edges(route.to())) {
        int cost = route.cost() + costAfter(route, edge);
        if (route.hops().size() + edge.hops().size() <= model.grounding().hops()
            && isRival(cost, found.getOrDefault(edge.to(), List.of()))
            && !visits(route, edge.to())) {
          open.add(new Route(origin, Lists.join(route.hops(), edge.hops()), cost));
        }
      }
    }
    return found;
  }

  private static int costAfter(Route route, Route edge) {
    if (route.isEmpty()) {
      return edge.cost();
    }
    boolean turns = !route.hops().getLast().join().many() && edge.hops().getFirst().join().many();
    return Math.max(edge.cost(), Cost.CLEAR) + (turns ? Cost.REMOTE : 0);
  }

  private static boolean isRival(int cost, List<Route> rivals) {
    return rivals.isEmpty()
        || (rivals.size() < RIVAL_ROUTES && cost <= rivals.getFirst().cost() + Cost.REMOTE);
  }

  private static boolean visits(Route route, Entity entity) {
    return route.from().equals(entity)
        || route.hops().stream().anyMatch(hop -> hop.to().equals(entity));
  }
}
