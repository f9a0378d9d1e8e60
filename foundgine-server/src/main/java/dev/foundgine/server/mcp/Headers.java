package dev.foundgine.server.mcp;

import java.util.List;

/** The headers that a message came with. */
@FunctionalInterface
public interface Headers {
  /** Every value of the header {@code name}, whatever its letter case. */
  List<String> all(CharSequence name);
}
