package dev.foundgine.server.graphql.schema;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An object type or an input type, with the fields that it has for any role. */
public final class TypeDef {
  private final String name;
  private final boolean input;
  private final @Nullable String description;
  private final Map<String, FieldDef> fields = new LinkedHashMap<>();

  TypeDef(String name, boolean input, @Nullable String description) {
    this.name = name;
    this.input = input;
    this.description = description;
  }

  /** Adds fields in their order, each under a name that GraphQL can spell and that is free. */
  TypeDef add(List<FieldDef> added) {
    var names = Spelling.distinct(added.stream().map(FieldDef::name).toList(), fields.keySet());
    for (int i = 0; i < names.size(); i++) {
      fields.put(names.get(i), added.get(i).renamed(names.get(i)));
    }
    return this;
  }

  TypeDef add(FieldDef... added) {
    return add(List.of(added));
  }

  public String name() {
    return name;
  }

  public Collection<FieldDef> fields() {
    return fields.values();
  }

  public @Nullable FieldDef field(String fieldName) {
    return fields.get(fieldName);
  }

  TypeRef ref() {
    return new TypeRef.Named(name);
  }

  boolean isInput() {
    return input;
  }

  @Nullable String description() {
    return description;
  }
}
