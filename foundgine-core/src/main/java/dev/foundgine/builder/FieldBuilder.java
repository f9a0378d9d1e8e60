package dev.foundgine.builder;

import java.util.List;
import java.util.Map;

/** Declares more about a field than its type. */
public final class FieldBuilder extends Named<FieldBuilder> {

  FieldBuilder(Node node) {
    super(node);
  }

  /** The column's exact name, unquoted. */
  public FieldBuilder column(String name) {
    return with("column", name);
  }

  /** Computes the field. */
  public FieldBuilder is(String expression) {
    return with("is", expression);
  }

  /** Only a grant that names the field includes it. */
  public FieldBuilder sensitive() {
    return with("sensitive", true);
  }

  /** All the values that a text field may hold. */
  public FieldBuilder values(String... values) {
    return listing("values", values);
  }

  public FieldBuilder synonyms(String value, String... words) {
    node.section("synonyms").put(value, List.of(words));
    return this;
  }

  public FieldBuilder generateUuid() {
    return with("generate", "uuid");
  }

  public FieldBuilder generateFrom(String sequence) {
    return with("generate", Map.of("sequence", sequence));
  }
}
