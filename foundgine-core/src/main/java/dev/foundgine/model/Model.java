package dev.foundgine.model;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An application's entities and policy, checked and immutable.
 *
 * @param version a fingerprint of all that the model says, apart from who its actors are
 * @param actors by their ids
 */
public record Model(
    String version,
    ZoneId timeZone,
    Namespace<Entity> entities,
    Namespace<Role> roles,
    Map<String, Actor> actors,
    Namespace<Capability> capabilities,
    Limits limits,
    GroundingSettings grounding,
    @Nullable JwtSettings jwt) {

  /**
   * Whether {@code caller} is someone else's to vouch for, or an actor whose entry still stands.
   */
  public boolean upholds(Caller caller) {
    var actor = actors.get(caller.id());
    return caller.credential() == null || (actor != null && actor.caller().equals(caller));
  }

  /** The same policy for other actors. */
  public Model withActors(Map<String, Actor> others) {
    return new Model(
        version, timeZone, entities, roles, others, capabilities, limits, grounding, jwt);
  }

  /** Whether any role may write, so that the database needs Foundgine's own schema. */
  public boolean grantsWrites() {
    return roles.all().stream().anyMatch(role -> role.unrestricted() || !role.writes().isEmpty());
  }

  public boolean hasApprovals() {
    return roles.all().stream()
        .flatMap(role -> role.writes().values().stream())
        .anyMatch(grant -> grant.approval() != null);
  }

  public boolean hasTenants() {
    return entities.all().stream().anyMatch(Entity::isTenanted);
  }

  /** One step of a relationship. */
  public record Hop(Entity from, Member.Join join, Entity to) {}

  public Entity target(Member.Join join) {
    return entities.declared(join.target()).orElseThrow();
  }

  /** The joins that {@code relationship} follows from {@code entity}. */
  public List<Hop> hops(Entity entity, Member.Relationship relationship) {
    return switch (relationship) {
      case Member.Join join -> List.of(new Hop(entity, join, target(join)));
      case Member.Through through -> {
        var hops = new ArrayList<Hop>();
        for (var name : through.path()) {
          var from = hops.isEmpty() ? entity : hops.getLast().to();
          hops.addAll(
              hops(from, (Member.Relationship) from.members().declared(name).orElseThrow()));
        }
        yield List.copyOf(hops);
      }
    };
  }

  public Entity target(Entity entity, Member.Relationship relationship) {
    return hops(entity, relationship).getLast().to();
  }

  public boolean isMany(Entity entity, Member.Relationship relationship) {
    return hops(entity, relationship).stream().anyMatch(hop -> hop.join().many());
  }
}
