package dev.foundgine.grounding;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Immutable lists, grown. */
final class Lists {
  private Lists() {}

  static <T> List<T> plus(List<T> list, T item) {
    return join(list, List.of(item));
  }

  static <T> List<T> join(List<T> first, List<T> second) {
    var joined = new ArrayList<>(first);
    joined.addAll(second);
    return Collections.unmodifiableList(joined);
  }
}
