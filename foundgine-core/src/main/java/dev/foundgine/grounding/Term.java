package dev.foundgine.grounding;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.syntax.Names;
import java.util.List;

/** What some words stand for in a model or its data. */
sealed interface Term {
  Entity entity();

  /** The rows of an entity. */
  record Thing(Entity entity) implements Term {}

  /** A field, relationship, predicate, measure or ranking. */
  record Part(Entity entity, Member member) implements Term {}

  /** A condition that stands alone, as an adjective does: "overdue", "shipped", "in stock". */
  record Quality(Entity entity, Member member, Condition condition) implements Term {}

  /** A value of a field, in each of its stored spellings. */
  record Value(Entity entity, Member.Field field, List<String> spellings) implements Term {}

  /** The label of a row; {@code unique} if the caller sees no other row of that name. */
  record Label(Entity entity, Member.Field field, String name, boolean unique) implements Term {}

  /** The scope in which the weight of an alias for this is checked. */
  default String scope() {
    return switch (this) {
      case Thing thing -> "entity";
      case Part part when part.member() instanceof Member.Relationship -> "relationship";
      case Part part -> "field";
      case Quality quality -> "field";
      case Value value -> "field";
      case Label label -> "field";
    };
  }

  /** This in words, as reached from {@code owner}, which names an entity or a path. */
  default String describe(String owner) {
    return switch (this) {
      case Thing thing -> owner;
      case Part part -> owner + "." + part.member().name();
      case Quality quality -> owner + "." + quality.member().name();
      case Value value ->
          owner + "." + value.field().name() + " = " + Names.quote(value.spellings().getFirst());
      case Label label -> owner + " named " + Names.quote(label.name());
    };
  }
}
