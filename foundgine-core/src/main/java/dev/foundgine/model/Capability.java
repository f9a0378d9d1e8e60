package dev.foundgine.model;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A request that the model gives a name: an MCP tool, and a route of its own. */
public sealed interface Capability extends Declared {

  /** The claims, such as {@code reason}, that a call has to carry. */
  Set<String> requires();

  /**
   * An intent with blanks. It runs under the caller's own role.
   *
   * @param intent plain JSON, in which the text {@code $name} stands for an argument
   */
  record Template(
      Declaration declaration,
      List<Argument> arguments,
      Map<String, @Nullable Object> intent,
      Set<String> requires)
      implements Capability {}

  /**
   * Java code of the same name, which a plugin supplies.
   *
   * @param role the role that it reads and writes under, within the caller's tenant
   */
  record Command(Declaration declaration, String role, Set<String> requires)
      implements Capability {}
}
