package dev.foundgine.modelfile;

import dev.foundgine.model.Location;
import java.util.List;

/** A node of a model file. A scalar is only text: its place in the model gives it a type. */
sealed interface Yaml {
  Location at();

  /** {@code empty} is YAML's null: nothing, {@code ~} or {@code null}, without quotes. */
  record Scalar(String text, boolean empty, Location at) implements Yaml {}

  record Sequence(List<Yaml> items, Location at) implements Yaml {}

  record Mapping(List<Entry> entries, Location at) implements Yaml {}

  /** A node whose fault has been reported already. */
  record Broken(Location at) implements Yaml {}

  record Entry(String key, Location at, Yaml value) {}
}
