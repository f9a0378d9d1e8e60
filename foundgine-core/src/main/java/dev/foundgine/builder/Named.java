package dev.foundgine.builder;

/**
 * A part of a model that callers refer to by name.
 *
 * @param <B> the builder itself
 */
public abstract class Named<B extends Named<B>> extends Part<B> {
  Named(Node node) {
    super(node);
  }

  public B description(String text) {
    return with("description", text);
  }

  public B aliases(String... names) {
    for (var name : names) {
      node.section("aliases").putNothing(name);
    }
    return self();
  }

  /** Another name, with a weight from 1 to 100 for grounding. */
  public B alias(String name, int weight) {
    node.section("aliases").put(name, weight);
    return self();
  }
}
