package dev.foundgine.authorization;

import dev.foundgine.answer.Refusal;
import dev.foundgine.graph.Source;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Grant;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Role;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Decides which relationships a role may follow. Following one shows what its join fields hold, so
 * it needs them, unless they are a tenant or a whole key, or the role is given the relationship.
 */
record Reach(Model model, Role role) {

  /** Why the role cannot get to {@code source}, if it cannot. */
  Optional<Refusal> obstacle(Source source, String path) {
    var origin = source.origin();
    var earlier = origin == null ? Optional.<Refusal>empty() : obstacle(origin.from(), path);
    if (earlier.isPresent()) {
      return earlier;
    }
    if (!role.mayRead(source.entity())) {
      return Optional.of(
          Refusal.denied(
              "resource_denied",
              path,
              "This role may not read " + source.entity().name() + ".",
              "The capabilities list what it may read."));
    }
    if (origin != null && !mayFollow(origin.from().entity(), origin.join(), source.entity())) {
      var name = origin.from().entity().name() + "." + origin.join().name();
      return Optional.of(
          Refusal.denied(
              "field_denied",
              path,
              "This role may not follow "
                  + name
                  + ", since it may not read the fields that it joins.",
              "Leave it out of the request."));
    }
    return Optional.empty();
  }

  private boolean mayFollow(Entity from, Member.Join join, Entity to) {
    var mine = join.on().stream().map(pair -> from.stored(pair.mine())).toList();
    var theirs = join.on().stream().map(pair -> to.stored(pair.theirs())).toList();
    return (mayCompare(from, mine) && mayCompare(to, theirs))
        || isGiven(from, join)
        || to.members(Member.Join.class).stream()
            .anyMatch(back -> isInverse(back, to, from, mine, theirs) && isVia(to, back));
  }

  private boolean mayCompare(Entity entity, List<Member.Stored> fields) {
    var compared =
        fields.stream().filter(field -> !entity.isTenantField(field)).collect(Collectors.toSet());
    var key =
        entity.key().stream()
            .filter(field -> !entity.isTenantField(field))
            .collect(Collectors.toSet());
    return compared.stream()
        .allMatch(
            field -> role.mayRead(entity, field) || (compared.equals(key) && !field.sensitive()));
  }

  private boolean isGiven(Entity entity, Member.Join join) {
    return role.names(entity, join) || isVia(entity, join);
  }

  private boolean isVia(Entity entity, Member.Join join) {
    return role.grant(entity).map(Grant::via).filter(join::equals).isPresent();
  }

  private boolean isInverse(
      Member.Join back,
      Entity owner,
      Entity target,
      List<Member.Stored> targets,
      List<Member.Stored> owners) {
    return model.target(back) == target
        && back.on().size() == owners.size()
        && back.on().stream()
            .allMatch(
                pair -> {
                  int place = owners.indexOf(owner.stored(pair.mine()));
                  return place >= 0 && targets.get(place).equals(target.stored(pair.theirs()));
                });
  }
}
