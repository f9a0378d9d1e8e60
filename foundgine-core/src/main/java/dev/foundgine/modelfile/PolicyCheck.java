package dev.foundgine.modelfile;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Fault;
import dev.foundgine.model.Formula;
import dev.foundgine.model.Grant;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.ModelException;
import dev.foundgine.model.Role;
import dev.foundgine.resolution.Formulas;
import dev.foundgine.syntax.Names;
import java.util.HashSet;
import java.util.Set;

/** The checks that need the whole model: every expression's names and types, and every grant. */
record PolicyCheck(Model model, Faults faults) {

  void run() {
    for (var entity : model.entities().all()) {
      for (var member : entity.members().all()) {
        if (!(member instanceof Member.Stored || member instanceof Member.Relationship)) {
          use(entity, member);
        }
      }
      for (var role : model.roles().all()) {
        role.grant(entity).ifPresent(grant -> check(role, entity, grant));
      }
    }
  }

  private void use(Entity entity, Member member) {
    try {
      report(() -> Formulas.use(model, entity, member));
    } catch (StackOverflowError e) {
      faults.error(
          member.at(),
          Names.quote(member.name()) + " is built on too long a chain of other members.",
          "Write some of them out.");
    }
  }

  private void check(Role role, Entity entity, Grant grant) {
    grant.conditions().values().forEach(rule -> check(entity, rule));
    var where = grant.where();
    if (where != null) {
      check(entity, where);
    }
    var via = grant.via();
    if (via != null) {
      for (var hop : model.hops(entity, via)) {
        if (!role.mayRead(hop.to())) {
          faults.error(
              grant.at(),
              "%s is read via %s, but %s may not read %s."
                  .formatted(
                      entity.name(),
                      Names.quote(via.name()),
                      Names.quote(role.name()),
                      hop.to().name()),
              "Grant that too, or use 'where'.");
        }
      }
      if (leadsTo(role, entity, entity, new HashSet<>())) {
        faults.error(
            grant.at(),
            "The 'via' of " + entity.name() + " leads back to it.",
            "Give one of the entities a 'where' instead.");
      }
    }
    if (!grant.restrictsRows()) {
      warnOfRestrictedParents(role, entity, grant);
    }
  }

  private boolean leadsTo(Role role, Entity from, Entity goal, Set<Entity> visited) {
    return visited.add(from)
        && role.grant(from).map(Grant::via).stream()
            .flatMap(via -> model.hops(from, via).stream())
            .anyMatch(hop -> hop.to() == goal || leadsTo(role, hop.to(), goal, visited));
  }

  private void warnOfRestrictedParents(Role role, Entity child, Grant grant) {
    for (var parent : model.entities().all()) {
      if (parent == child || role.grant(parent).filter(Grant::restrictsRows).isEmpty()) {
        continue;
      }
      var up =
          child.members(Member.Join.class).stream()
              .filter(join -> !join.many() && model.target(join) == parent)
              .findFirst();
      if (up.isPresent()
          || parent.members(Member.Join.class).stream()
              .anyMatch(join -> join.many() && model.target(join) == child)) {
        faults.add(
            Fault.warning(
                grant.at(),
                "%s reads every %s, but only some of the %s rows that they belong to."
                    .formatted(Names.quote(role.name()), child.name(), parent.name()),
                "Add via: "
                    + up.map(Member::name).orElse("<a relationship to it>")
                    + " if they should be hidden with it, or where: \"true\" if not."));
      }
    }
  }

  void check(Entity entity, Formula rule) {
    report(() -> Formulas.check(model, entity, rule));
  }

  void report(Runnable check) {
    try {
      check.run();
    } catch (ModelException e) {
      e.faults().stream().filter(fault -> !isAboutDroppedName(fault)).forEach(faults::add);
    }
  }

  private boolean isAboutDroppedName(Fault fault) {
    int name = fault.message().indexOf(" has no field ");
    return name >= 0
        && faults.mentionsDropped(fault.message().substring(fault.message().indexOf('\'', name)));
  }
}
