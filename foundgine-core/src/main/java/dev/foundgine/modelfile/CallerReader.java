package dev.foundgine.modelfile;

import dev.foundgine.model.Actor;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Formula;
import dev.foundgine.model.Location;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Role;
import dev.foundgine.syntax.Names;
import dev.foundgine.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads who asks in a case: one of the model's actors, or a caller as a JWT would give it. */
final class CallerReader {
  private static final List<String> KEYS = List.of("id", "role", "tenant", "attributes");

  private final Model model;
  private final Faults faults;

  CallerReader(Model model, Faults faults) {
    this.model = model;
    this.faults = faults;
  }

  Optional<Caller> caller(Section owner) {
    var actor = owner.get("actor");
    var caller = owner.get("caller");
    if (actor != null && caller != null) {
      faults.error(caller.at(), "Both 'actor' and 'caller' say who asks.", "Keep one.");
    }
    if (actor != null) {
      return faults.text(actor, "an actor").flatMap(name -> actor(name, actor.at()));
    }
    return Optional.ofNullable(caller).map(this::described);
  }

  private Optional<Caller> actor(String name, Location at) {
    var known = Optional.ofNullable(model.actors().get(name)).map(Actor::caller);
    if (known.isEmpty()) {
      faults.unknown(at, "The model has no actor", name, model.actors().keySet());
    }
    return known;
  }

  private Caller described(Yaml node) {
    var section = new Section(new Yaml.Entry("caller", node.at(), node), "role", KEYS, faults);
    var given = section.required("role", "reader");
    var role =
        faults
            .text(given, "a role")
            .flatMap(name -> faults.declared(model.roles(), name, given.at(), "There is no role"))
            .map(Role::name)
            .orElse("");
    var attributes = section.get("attributes");
    if (attributes instanceof Yaml.Mapping mapping) {
      mapping.entries().forEach(this::requireUsed);
    }
    return new Caller(
        faults.text(section.get("id"), "the caller's id").orElse(role),
        role,
        faults.text(section.get("tenant"), "a tenant's id").orElse(null),
        ActorReader.attributes(attributes, faults));
  }

  /** A rule that misses its attribute admits no row, which is just what many cases expect. */
  private void requireUsed(Yaml.Entry attribute) {
    var known = new TreeSet<String>();
    formulas().forEach(formula -> attributesIn(formula.syntax(), known));
    model.actors().values().forEach(actor -> known.addAll(actor.caller().attributes().keySet()));
    Optional.ofNullable(model.jwt()).ifPresent(jwt -> known.addAll(jwt.attributeClaims().keySet()));
    if (known.stream().map(Names::normalize).noneMatch(Names.normalize(attribute.key())::equals)) {
      faults.unknown(attribute.at(), "The model uses no attribute", attribute.key(), known);
    }
  }

  private Stream<Formula> formulas() {
    var formulas = new ArrayList<@Nullable Formula>();
    for (var entity : model.entities().all()) {
      entity.members(Member.Computed.class).forEach(member -> formulas.add(member.formula()));
      entity.members(Member.Predicate.class).forEach(member -> formulas.add(member.formula()));
      entity.members(Member.Measure.class).forEach(member -> formulas.add(member.formula()));
      entity.members(Member.Ranking.class).forEach(member -> formulas.add(member.by()));
      for (var role : model.roles().all()) {
        role.grant(entity)
            .ifPresent(
                grant -> {
                  formulas.add(grant.where());
                  formulas.addAll(grant.conditions().values());
                });
        role.write(model, entity)
            .ifPresent(
                grant -> {
                  formulas.add(grant.where());
                  formulas.add(grant.approval() == null ? null : grant.approval().when());
                  Stream.of(grant.create(), grant.update())
                      .filter(Objects::nonNull)
                      .forEach(fields -> formulas.addAll(fields.set().values()));
                });
      }
    }
    return formulas.stream().filter(Objects::nonNull);
  }

  private static void attributesIn(Syntax syntax, Set<String> found) {
    switch (syntax) {
      case Syntax.Path(var names) -> {
        if (names.size() == 2 && Names.normalize(names.getFirst()).equals("caller")) {
          found.add(names.getLast());
        }
      }
      case Syntax.Call call -> call.arguments().forEach(each -> attributesIn(each, found));
      case Syntax.ListOf list -> list.items().forEach(each -> attributesIn(each, found));
      case Syntax.Quantifier quantifier -> attributesIn(quantifier.condition(), found);
      case Syntax.Literal literal -> {}
    }
  }
}
