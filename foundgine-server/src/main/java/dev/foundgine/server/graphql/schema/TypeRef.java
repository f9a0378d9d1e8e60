package dev.foundgine.server.graphql.schema;

import graphql.language.ListType;
import graphql.language.NonNullType;
import graphql.language.TypeName;

/** The type of a field, an argument or a variable. */
public sealed interface TypeRef {

  record Named(String name) implements TypeRef {}

  record ListOf(TypeRef item) implements TypeRef {}

  record Required(TypeRef type) implements TypeRef {}

  /** The type that a document spells. */
  static TypeRef of(graphql.language.Type<?> type) {
    return switch (type) {
      case NonNullType required -> new Required(of(required.getType()));
      case ListType list -> new ListOf(of(list.getType()));
      default -> new Named(String.valueOf(((TypeName) type).getName()));
    };
  }

  /** The name inside any lists. */
  default String name() {
    return (this instanceof ListOf list ? list.item() : ((Required) this).type()).name();
  }

  default TypeRef required() {
    return new Required(this);
  }

  /** A list of these that holds no null. */
  default TypeRef list() {
    return new ListOf(required());
  }
}
