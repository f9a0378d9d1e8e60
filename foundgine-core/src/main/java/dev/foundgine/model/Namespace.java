package dev.foundgine.model;

import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The things of one scope, found by any spelling of their names and aliases. */
public final class Namespace<T extends Declared> {
  private final List<T> all;
  private final Map<String, T> byName = new HashMap<>();
  private final Map<String, List<T>> byAlias = new HashMap<>();

  public Namespace(List<? extends T> things) {
    all = List.copyOf(things);
    for (var thing : all) {
      byName.putIfAbsent(Names.normalize(thing.name()), thing);
      for (var alias : thing.declaration().aliases()) {
        var meanings =
            byAlias.computeIfAbsent(Names.normalize(alias.name()), name -> new ArrayList<>());
        if (!meanings.contains(thing)) {
          meanings.add(thing);
        }
      }
    }
  }

  /** In the order of their declaration. */
  public List<T> all() {
    return all;
  }

  /** The thing that is declared under {@code name}; aliases do not count. */
  public Optional<T> declared(String name) {
    return Optional.ofNullable(byName.get(Names.normalize(name)));
  }

  /** The thing declared under {@code name}, or else everything that it is an alias of. */
  public List<T> meanings(String name) {
    var key = Names.normalize(name);
    var declared = byName.get(key);
    return declared != null ? List.of(declared) : List.copyOf(byAlias.getOrDefault(key, List.of()));
  }
}
