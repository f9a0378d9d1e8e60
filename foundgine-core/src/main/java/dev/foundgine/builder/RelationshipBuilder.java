package dev.foundgine.builder;

/** Declares a relationship: {@link #one} or {@link #many} with its joins, or {@link #through}. */
public final class RelationshipBuilder extends Named<RelationshipBuilder> {

  RelationshipBuilder(Node node) {
    super(node);
  }

  public RelationshipBuilder one(String entity) {
    return with("one", entity);
  }

  public RelationshipBuilder many(String entity) {
    return with("many", entity);
  }

  public RelationshipBuilder join(String myField, String itsField) {
    node.section("join").put(myField, itsField);
    return this;
  }

  public RelationshipBuilder through(String... relationships) {
    return listing("through", relationships);
  }
}
