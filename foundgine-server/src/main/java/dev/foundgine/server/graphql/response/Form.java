package dev.foundgine.server.graphql.response;

import static dev.foundgine.server.graphql.response.JsonSlice.quoted;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a row of the engine's becomes the object that a selection set asks for. */
public final class Form {
  /** Starts the names that an intent gives to its own columns. No name of a model's does. */
  public static final char GENERATED = '#';

  sealed interface Part {
    JsonSlice key();
  }

  /** A member of the row; {@code nested} is the form of the rows that it holds, if it does. */
  record Copy(JsonSlice key, JsonSlice source, @Nullable Form nested) implements Part {}

  record Constant(JsonSlice key, JsonSlice value) implements Part {}

  /** An object made from the same row. */
  record Within(JsonSlice key, Form form) implements Part {}

  /** An object of the row's members that are not generated. */
  record GroupKeys(JsonSlice key) implements Part {}

  private final List<Part> parts = new ArrayList<>();
  private boolean verbatim = true;

  public void copy(String key, String source, @Nullable Form nested) {
    parts.add(new Copy(quoted(key), quoted(source), nested));
    verbatim &= key.equals(source) && (nested == null || nested.verbatim);
  }

  public void constant(String key, String text) {
    add(new Constant(quoted(key), quoted(text)));
  }

  public void within(String key, Form form) {
    add(new Within(quoted(key), form));
  }

  public void groupKeys(String key) {
    add(new GroupKeys(quoted(key)));
  }

  /** Whether the engine's row already is that object. */
  boolean isVerbatim() {
    return verbatim && !parts.isEmpty();
  }

  List<Part> parts() {
    return parts;
  }

  private void add(Part part) {
    parts.add(part);
    verbatim = false;
  }
}
