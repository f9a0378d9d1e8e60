package dev.foundgine.intent;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A piece of an intent with its values taken out. Equal nodes compile to the same statement. */
public sealed interface Node {

  record Obj(List<Entry> entries) implements Node {
    /** The member under a keyword. */
    public @Nullable Node get(String key) {
      for (var entry : entries) {
        if (entry.key().equals(key)) {
          return entry.value();
        }
      }
      return null;
    }
  }

  record Entry(String key, Node value) {}

  record Arr(List<Node> items) implements Node {}

  /** Something that changes the statement: a name, an expression, null, a boolean, a named word. */
  record Literal(@Nullable Object value) implements Node {}

  /** A text or a number, which is in the request's values at {@code index}. */
  record Slot(int index) implements Node {}

  /**
   * A list of texts, numbers and booleans, of any length.
   *
   * @param words those of its items that are some predicate's name, normalized
   */
  record ListSlot(int index, boolean hasNull, List<String> words) implements Node {}

  /** The plain JSON value that this was taken from. */
  default @Nullable Object fill(List<? extends @Nullable Object> values) {
    return switch (this) {
      case Literal literal -> literal.value();
      case Slot slot -> values.get(slot.index());
      case ListSlot slot -> values.get(slot.index());
      case Arr array -> {
        var items = new ArrayList<@Nullable Object>();
        array.items().forEach(item -> items.add(item.fill(values)));
        yield items;
      }
      case Obj object -> {
        var members = new LinkedHashMap<String, @Nullable Object>();
        object.entries().forEach(entry -> members.put(entry.key(), entry.value().fill(values)));
        yield members;
      }
    };
  }

  default boolean isNull() {
    return this instanceof Literal literal && literal.value() == null;
  }
}
