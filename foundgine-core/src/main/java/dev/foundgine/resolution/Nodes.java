package dev.foundgine.resolution;

import dev.foundgine.intent.Node;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Takes an intent's nodes for what they have to be, or says what to send. */
final class Nodes {
  private Nodes() {}

  static Node.Obj object(Node node, Context at, String example) {
    if (node instanceof Node.Obj object) {
      return object;
    }
    throw at.invalid("wrong_shape", "An object is needed here.", "For example: " + example);
  }

  static String text(Node node, Context at, String example) {
    if (node instanceof Node.Literal literal && literal.value() instanceof String text) {
      return text;
    }
    throw at.invalid("wrong_shape", "A string is needed here.", "For example: " + example);
  }

  static boolean flag(Node node, Context at) {
    if (node instanceof Node.Literal literal && literal.value() instanceof Boolean flag) {
      return flag;
    }
    throw at.invalid("wrong_shape", "true or false is needed here.", "Send it without quotes.");
  }

  /** Visits the items of a list; anything else is a list of one. */
  static void each(@Nullable Node node, Context at, BiConsumer<Node, Context> visitor) {
    if (node instanceof Node.Arr array) {
      for (int i = 0; i < array.items().size(); i++) {
        visitor.accept(array.items().get(i), at.at(i));
      }
    } else if (node != null) {
      visitor.accept(node, at);
    }
  }

  /** The object with each key in its proper spelling, which has to be one of {@code keys}. */
  static Node.Obj withKeys(Node.Obj object, Collection<String> keys, Context at) {
    var entries = new ArrayList<Node.Entry>();
    for (var entry : object.entries()) {
      var key = keyword(entry.key(), keys);
      if (key == null) {
        throw at.at(entry.key())
            .invalid(
                "unknown_key",
                Names.quote(entry.key()) + " has no meaning here.",
                Names.suggest(entry.key(), keys));
      }
      if (entries.stream().anyMatch(earlier -> earlier.key().equals(key))) {
        throw at.at(entry.key())
            .invalid("repeated_key", Names.quote(key) + " is given twice.", "Keep one.");
      }
      entries.add(new Node.Entry(key, entry.value()));
    }
    return new Node.Obj(List.copyOf(entries));
  }

  static @Nullable String keyword(String word, Collection<String> keywords) {
    var wanted = Names.normalize(word);
    return keywords.stream()
        .filter(keyword -> keyword.equalsIgnoreCase(wanted))
        .findFirst()
        .orElse(null);
  }
}
