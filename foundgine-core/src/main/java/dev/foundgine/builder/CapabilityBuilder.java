package dev.foundgine.builder;

import dev.foundgine.model.Type;
import dev.foundgine.syntax.Json;

/** Declares a named capability. A command's arguments are its record's, and are not given here. */
public final class CapabilityBuilder extends Part<CapabilityBuilder> {

  CapabilityBuilder(Node node) {
    super(node);
  }

  public CapabilityBuilder description(String text) {
    return with("description", text);
  }

  public CapabilityBuilder argument(String name, Type type) {
    node.section("arguments").put(name, type.toString());
    return this;
  }

  /** An argument whose place in the intent is removed when it is left out. */
  public CapabilityBuilder optional(String name, Type type) {
    node.section("arguments").put(name, Json.object("type", type.toString(), "optional", true));
    return this;
  }

  /** The claims that a call has to carry, such as {@code reason}. */
  public CapabilityBuilder requires(String... claims) {
    return listing("requires", claims);
  }
}
