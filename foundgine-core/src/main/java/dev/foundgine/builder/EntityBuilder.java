package dev.foundgine.builder;

import dev.foundgine.model.Type;
import java.util.Map;
import java.util.function.Consumer;

/** Declares an entity. Expressions use CEL's syntax. */
public final class EntityBuilder extends Named<EntityBuilder> {

  EntityBuilder(Node node) {
    super(node);
  }

  public EntityBuilder key(String... fields) {
    return listing("key", fields);
  }

  /** The field that holds a row's tenant. */
  public EntityBuilder tenant(String field) {
    return with("tenant", field);
  }

  /** A row belongs to the tenant of the row that {@code relationship} reaches. */
  public EntityBuilder tenantVia(String relationship) {
    return with("tenant", Map.of("via", relationship));
  }

  /** Every tenant sees the same rows. */
  public EntityBuilder shared() {
    return with("tenant", "shared");
  }

  /** The field that people call a row by. */
  public EntityBuilder label(String field) {
    return with("label", field);
  }

  public EntityBuilder summary(String... fields) {
    return listing("summary", fields);
  }

  /** A field whose column is its name in snake_case. */
  public EntityBuilder field(String name, Type type) {
    return field(name, type, field -> {});
  }

  public EntityBuilder field(String name, Type type, Consumer<FieldBuilder> field) {
    field.accept(new FieldBuilder(node.section("fields").add(name)).with("type", type.toString()));
    return this;
  }

  /** A to-one relationship, which joins {@code myField} to {@code itsField}. */
  public EntityBuilder one(String name, String entity, String myField, String itsField) {
    return relationship(name, it -> it.one(entity).join(myField, itsField));
  }

  /** A to-many relationship, which joins {@code myField} to {@code itsField}. */
  public EntityBuilder many(String name, String entity, String myField, String itsField) {
    return relationship(name, it -> it.many(entity).join(myField, itsField));
  }

  /** A relationship with several joined fields, a path, a description or aliases. */
  public EntityBuilder relationship(String name, Consumer<RelationshipBuilder> relationship) {
    relationship.accept(new RelationshipBuilder(node.section("relationships").add(name)));
    return this;
  }

  public EntityBuilder predicate(String name, String condition) {
    return predicate(name, condition, predicate -> {});
  }

  public EntityBuilder predicate(String name, String condition, Consumer<FormulaBuilder> more) {
    return formula("predicates", name, "is", condition, more);
  }

  public EntityBuilder measure(String name, String aggregate) {
    return measure(name, aggregate, measure -> {});
  }

  public EntityBuilder measure(String name, String aggregate, Consumer<FormulaBuilder> more) {
    return formula("measures", name, "is", aggregate, more);
  }

  /** {@code by} is an expression and a direction, such as {@code "total desc"}. */
  public EntityBuilder ranking(String name, String by) {
    return ranking(name, by, ranking -> {});
  }

  public EntityBuilder ranking(String name, String by, Consumer<FormulaBuilder> more) {
    return formula("rankings", name, "by", by, more);
  }

  private EntityBuilder formula(
      String kind, String name, String key, String expression, Consumer<FormulaBuilder> more) {
    more.accept(new FormulaBuilder(node.section(kind).add(name)).with(key, expression));
    return this;
  }
}
