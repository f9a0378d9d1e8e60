package dev.foundgine.server.graphql.schema;

import dev.foundgine.authorization.RoleView;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A field, an argument or a field of an input.
 *
 * @param key what an intent calls it
 * @param shown whether a role's schema lists it. That grants nothing: the engine decides.
 */
public record FieldDef(
    String name,
    TypeRef type,
    Use use,
    String key,
    @Nullable String description,
    List<FieldDef> arguments,
    Predicate<RoleView> shown) {

  static FieldDef of(String name, TypeRef type, Use use, String key, @Nullable String description) {
    return new FieldDef(name, type, use, key, description, List.of(), view -> true);
  }

  /** One that an intent calls by the same name. */
  static FieldDef value(String name, TypeRef type, @Nullable String description) {
    return of(name, type, Use.VALUE, name, description);
  }

  static FieldDef filter(String name, TypeRef type, @Nullable String description) {
    return of(name, type, Use.FILTER, name, description);
  }

  FieldDef taking(List<FieldDef> others) {
    return new FieldDef(name, type, use, key, description, others, shown);
  }

  FieldDef shownTo(Predicate<RoleView> roles) {
    return new FieldDef(name, type, use, key, description, arguments, roles);
  }

  FieldDef renamed(String other) {
    return new FieldDef(other, type, use, key, description, arguments, shown);
  }
}
