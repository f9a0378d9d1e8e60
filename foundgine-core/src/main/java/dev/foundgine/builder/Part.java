package dev.foundgine.builder;

/**
 * What every builder of a part of a model shares.
 *
 * @param <B> the builder itself
 */
public abstract class Part<B extends Part<B>> {
  final Node node;

  Part(Node node) {
    this.node = node;
  }

  /**
   * Any key of the model file that has no method here. The value is what the file would hold there:
   * text, a number, a boolean, a list or a map.
   */
  public B with(String key, Object value) {
    node.put(key, value);
    return self();
  }

  B listing(String key, Object[] items) {
    node.append(key, items);
    return self();
  }

  @SuppressWarnings("unchecked")
  B self() {
    return (B) this;
  }
}
