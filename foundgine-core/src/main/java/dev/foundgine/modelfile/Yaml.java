package dev.foundgine.modelfile;

import dev.foundgine.model.Location;
import java.util.List;

/** A node of a model file. A scalar is only text: its place in the model gives it a type. */
public sealed interface Yaml {
  Location at();

  /** {@code plain} text has no quotes, so that it may stand for null, a boolean or a number. */
  record Scalar(String text, boolean plain, Location at) implements Yaml {
    /** Whether it is YAML's null. */
    boolean empty() {
      return plain && (text.isEmpty() || text.equals("~") || text.equals("null"));
    }
  }

  record Sequence(List<Yaml> items, Location at) implements Yaml {}

  record Mapping(List<Entry> entries, Location at) implements Yaml {}

  /** A node whose fault has been reported already. */
  record Broken(Location at) implements Yaml {}

  record Entry(String key, Location at, Yaml value) {}
}
