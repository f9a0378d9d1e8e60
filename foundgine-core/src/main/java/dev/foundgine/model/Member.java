package dev.foundgine.model;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Something that an entity has and a request can name. Members of an entity share one scope. */
public sealed interface Member extends Declared {

  /** Whether a role needs to name it, because {@code all} does not cover it. */
  default boolean sensitive() {
    return false;
  }

  /** A value of a row. */
  sealed interface Field extends Member {
    Type type();

    Vocabulary vocabulary();
  }

  /**
   * The words for a text field's values.
   *
   * @param values every value that it can hold; empty if it can hold any
   * @param synonyms other words for a value
   */
  record Vocabulary(List<String> values, Map<String, List<String>> synonyms) {
    public static final Vocabulary NONE = new Vocabulary(List.of(), Map.of());
  }

  /**
   * A column.
   *
   * @param generator what supplies its value in a new row that is given none
   * @param claim the request's claim, if any, that narrows the entity to rows with one value here
   */
  record Stored(
      Declaration declaration,
      Type type,
      String column,
      boolean sensitive,
      Vocabulary vocabulary,
      @Nullable Generator generator,
      @Nullable String claim)
      implements Field {}

  /** A source of new keys: the next value of {@code sequence}, or without one a random UUID. */
  record Generator(@Nullable TableName sequence) {}

  record Computed(
      Declaration declaration, Type type, Formula formula, boolean sensitive, Vocabulary vocabulary)
      implements Field {}

  /** A way from a row to others. */
  sealed interface Relationship extends Member {}

  /** A relationship by equal fields. */
  record Join(Declaration declaration, boolean many, String target, List<Pair> on)
      implements Relationship {
    /** The names of a field of this entity and of the field of the target that equals it. */
    public record Pair(String mine, String theirs) {}
  }

  /** A relationship that is a path of other relationships. */
  record Through(Declaration declaration, List<String> path) implements Relationship {}

  /**
   * A named condition.
   *
   * @param valueOf the field that takes the predicate's name as one of its values
   */
  record Predicate(Declaration declaration, Formula formula, @Nullable String valueOf)
      implements Member {}

  /** A named aggregate. */
  record Measure(Declaration declaration, Formula formula) implements Member {}

  /**
   * A named order in which a pick takes the first row.
   *
   * @param margin how far ahead the leader has to be, as a share of its own value
   */
  record Ranking(Declaration declaration, Formula by, boolean descending, BigDecimal margin)
      implements Member {}
}
