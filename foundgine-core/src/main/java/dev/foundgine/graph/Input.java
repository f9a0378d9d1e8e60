package dev.foundgine.graph;

import dev.foundgine.intent.Node;
import dev.foundgine.model.Member.Vocabulary;
import java.util.List;

/** Where a parameter gets its value when a request runs. */
public sealed interface Input {

  /** Where the request holds the value; empty if it does not stand there by itself. */
  default String path() {
    return "";
  }

  /** One value of the request. */
  record Given(Node node, String path, Vocabulary vocabulary) implements Input {}

  /** A list in the request, less its nulls and the {@code words} that name predicates. */
  record GivenList(Node node, String path, Vocabulary vocabulary, List<String> words)
      implements Input {}

  /** The lower or upper end of a range in the request. */
  record GivenEnd(Node node, String path, boolean upper) implements Input {}

  /** The number of rows that a nested list is cut to. */
  record RowLimit(Node node, String path) implements Input {}

  /** A literal of an expression, already converted. */
  record Fixed(Object value) implements Input {}

  /**
   * The caller's {@code id}, {@code tenant} or attribute; null if it is missing or unfit.
   *
   * @param ordered whether it is text that has to have a place in a field's own order
   */
  record OfCaller(String name, boolean ordered) implements Input {
    public static final OfCaller TENANT = new OfCaller("tenant", false);
  }

  /** The clock: today for a date, now for an instant. */
  record Clock() implements Input {}

  /** The value of one term of the order at the row that a cursor stands on. */
  record Position(int term) implements Input {
    @Override
    public String path() {
      return "after";
    }
  }

  /** One part of the identity of the row that a pick settled on. */
  record Picked(int pick, int part) implements Input {
    /** Stands for the rows that a write is about, of which each part is an array. */
    public static final int WRITTEN = -1;
  }

  /** A value to write, already converted, which is among the run's at {@code index}. */
  record Written(int index) implements Input {}

  /** The value of one of the request's claims. */
  record Claimed(String name) implements Input {
    @Override
    public String path() {
      return "claims." + name;
    }
  }

  /** The names of the candidates that a pick is about to ask between. */
  record Offered() implements Input {}
}
