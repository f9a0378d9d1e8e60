package dev.foundgine.modelfile;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Namespace;
import dev.foundgine.model.Tenancy;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;

/** Reads {@code entities}, and leaves out every relationship that leads nowhere. */
final class EntitiesReader {
  private final Faults faults;
  private final Namespace<EntityDraft> drafts;

  EntitiesReader(Yaml declarations, Faults faults) {
    this.faults = faults;
    var taken = new HashMap<String, Yaml.Entry>();
    var read = new ArrayList<EntityDraft>();
    for (var entry : faults.entries(declarations)) {
      var draft = new EntityDraft(entry, faults);
      if (EntityDraft.isFreeName(entry, taken, faults)) {
        read.add(draft);
      }
    }
    this.drafts = new Namespace<>(read);
  }

  Namespace<Entity> entities() {
    dropUnless(Member.Join.class, this::isSound);
    dropUnless(
        Member.Through.class,
        (draft, through) -> target(draft, through, new HashSet<>()).isPresent());
    var entities = new Namespace<Entity>(drafts.all().stream().map(EntityDraft::build).toList());
    if (drafts.all().stream().anyMatch(EntityDraft::declaresTenant)) {
      drafts.all().stream()
          .filter(draft -> !draft.declaresTenant())
          .forEach(
              draft -> {
                faults.error(
                    draft.at(),
                    draft.name() + " has no 'tenant', though other entities do.",
                    "Add tenant: <field>, tenant: {via: <relationship>}, or tenant: shared.");
                faults.drop(draft.name());
              });
    }
    entities.all().forEach(entity -> checkTenantPath(entity, entities));
    return entities;
  }

  private <M extends Member> void dropUnless(Class<M> kind, BiPredicate<EntityDraft, M> sound) {
    for (var draft : drafts.all()) {
      for (var member : draft.members()) {
        if (kind.isInstance(member) && !sound.test(draft, kind.cast(member))) {
          draft.drop(member);
        }
      }
    }
  }

  private boolean isSound(EntityDraft draft, Member.Join join) {
    var target = drafts.declared(join.target());
    if (target.isEmpty()) {
      faults.unknown(
          join.at(),
          "There is no entity",
          join.target(),
          drafts.all().stream().map(EntityDraft::name).toList());
      return false;
    }
    boolean sound = true;
    for (var pair : join.on()) {
      var mine = draft.member(pair.mine(), join.at(), Member.Stored.class, "stored field");
      var theirs =
          target.get().member(pair.theirs(), join.at(), Member.Stored.class, "stored field");
      if (mine.isEmpty() || theirs.isEmpty()) {
        sound = false;
      } else if (mine.get().type().commonWith(theirs.get().type()).isEmpty()) {
        faults.error(
            join.at(),
            "%s is %s, but %s.%s is %s."
                .formatted(
                    Names.quote(pair.mine()),
                    mine.get().type(),
                    target.get().name(),
                    pair.theirs(),
                    theirs.get().type()),
            "Join fields of one type.");
      }
    }
    return sound;
  }

  private Optional<EntityDraft> target(
      EntityDraft from, Member.Relationship relationship, Set<Member> following) {
    if (relationship instanceof Member.Join join) {
      return drafts.declared(join.target());
    }
    if (!following.add(relationship)) {
      faults.error(
          relationship.at(),
          Names.quote(relationship.name()) + " goes through itself.",
          "List only the relationships that it follows.");
      return Optional.empty();
    }
    var reached = Optional.of(from);
    for (var name : ((Member.Through) relationship).path()) {
      reached =
          reached.flatMap(
              draft ->
                  draft
                      .member(name, relationship.at(), Member.Relationship.class, "relationship")
                      .flatMap(next -> target(draft, next, following)));
    }
    following.remove(relationship);
    return reached;
  }

  private void checkTenantPath(Entity start, Namespace<Entity> entities) {
    var visited = new ArrayList<>(List.of(start));
    while (visited.getLast().tenancy() instanceof Tenancy.Via(var join)) {
      var next = entities.declared(join.target()).orElseThrow();
      if (visited.contains(next) || !next.isTenanted()) {
        faults.error(
            start.at(),
            "The tenant of "
                + start.name()
                + " leads to "
                + next.name()
                + ", which has no tenant of its own.",
            "Go via a relationship that ends at an entity with a tenant field.");
        return;
      }
      var owner = visited.getLast();
      if (next.key().stream().anyMatch(next::isTenantField)
          && next.key().stream()
              .anyMatch(
                  part ->
                      join.on().stream()
                          .noneMatch(pair -> next.stored(pair.theirs()).equals(part)))) {
        faults.error(
            owner.at(),
            "The ids of "
                + next.name()
                + " repeat between tenants, so they cannot tell the tenant of "
                + owner.name()
                + ".",
            "Give " + owner.name() + " a tenant field of its own.");
      }
      visited.add(next);
    }
  }
}
