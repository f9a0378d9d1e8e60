package dev.foundgine.postgres.draft;

import dev.foundgine.syntax.Names;
import java.util.HashSet;
import java.util.Set;

/** Hands out names that differ from one another as a model's have to. */
final class Scope {
  private final Set<String> taken = new HashSet<>();

  /** Keeps {@code name} from being handed out. */
  void reserve(String name) {
    taken.add(Names.normalize(name));
  }

  /** The first of {@code wishes} that is free, or else the last of them with a number. */
  String claim(String... wishes) {
    for (var wish : wishes) {
      if (taken.add(Names.normalize(wish))) {
        return wish;
      }
    }
    for (int number = 2; ; number++) {
      var numbered = wishes[wishes.length - 1] + number;
      if (taken.add(Names.normalize(numbered))) {
        return numbered;
      }
    }
  }
}
