package dev.foundgine.server.fuzz;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Changes JSON as a tree, with parts of other documents. Most changes of single bytes only make it
 * malformed, and so never get past the JSON parser.
 */
final class Grafts {
  private final List<Object> parts = new ArrayList<>();
  private final List<String> names = new ArrayList<>();

  Grafts(Stream<Object> donors) {
    donors.forEach(this::collect);
  }

  /** A copy of {@code node} with one part replaced, added or renamed. */
  Object graft(Object node, Random random) {
    int choice = random.nextInt(10);
    if (node instanceof Map<?, ?> members && !members.isEmpty() && choice > 0) {
      var copy = new LinkedHashMap<Object, Object>(members);
      var name = any(new ArrayList<>(copy.keySet()), random);
      switch (choice) {
        case 1 -> copy.put(any(names, random), copy.remove(name));
        case 2 -> copy.put(any(names, random), any(parts, random));
        case 3 -> {
          if (any(parts, random) instanceof Map<?, ?> more) {
            copy.putAll(more);
          }
        }
        default -> copy.put(name, graft(copy.get(name), random));
      }
      return copy;
    }
    if (node instanceof List<?> items && !items.isEmpty() && choice > 0) {
      var copy = new ArrayList<Object>(items);
      int place = random.nextInt(copy.size());
      if (choice < 3) {
        copy.add(place, any(parts, random));
      } else {
        copy.set(place, graft(copy.get(place), random));
      }
      return copy;
    }
    return choice < 8 ? any(parts, random) : any(names, random);
  }

  private void collect(Object node) {
    parts.add(node);
    if (node instanceof Map<?, ?> members) {
      members.keySet().forEach(name -> names.add(name.toString()));
      members.values().forEach(this::collect);
    } else if (node instanceof List<?> items) {
      items.forEach(this::collect);
    }
  }

  private static <T> T any(List<T> items, Random random) {
    return items.get(random.nextInt(items.size()));
  }
}
