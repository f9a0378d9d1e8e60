package dev.foundgine.cli;

import java.util.Optional;

/** The process's environment, where an empty variable counts as unset. */
final class Environment {
  private Environment() {}

  static Optional<String> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
  }
}
