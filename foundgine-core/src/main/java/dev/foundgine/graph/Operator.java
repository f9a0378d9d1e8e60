package dev.foundgine.graph;

/**
 * What an {@link Expr.Apply} does. Conditions are two-valued: a null where a condition belongs is
 * false.
 */
public enum Operator {
  AND,
  OR,
  NOT,
  /** Equality for which null is a value. */
  EQUALS,
  /** Equality that is false if either side is null. */
  MATCHES,
  LESS,
  AT_MOST,
  GREATER,
  AT_LEAST,
  IS_NULL,
  /** The first operand is an item of the second, an array. */
  IN,
  /** The first half of the operands stand, at one index, in the arrays of the second half. */
  ROW_IN,
  /** The first operand, an array, has every item of the second. */
  HAS_ALL,
  CONTAINS,
  STARTS_WITH,
  ENDS_WITH,
  /** Two texts are equal but for case, accents and outer spaces. The second may be a list. */
  SAME_NAME,
  /** The form in which {@link #SAME_NAME} compares a text. */
  FOLDED_NAME,
  /** The share of their trigrams that a label and a name, a parameter, have in common. */
  RESEMBLANCE,
  /** That share is large. */
  RESEMBLES,
  /** A label has every word of a name, whatever its ending. */
  HAS_WORDS,
  /** A label has the words of a name, some with a slip. Of three or more, it may lack one. */
  HAS_WORDS_NEARLY,
  HAS_ANY_WORD,
  /**
   * BM25 of a label for a name. Three subqueries follow them: the number of labels, their mean
   * length, and the number that have any of the words, which is taken for each word.
   */
  RELEVANCE,
  /**
   * False only if a graph that the provider keeps shows no neighbour in common between two keys. A
   * {@link Expr.Constant} names the relationship.
   */
  NEAR_IN_GRAPH,
  /** Evaluates its second operand only where the first holds, and else its third. */
  IF,
  COALESCE,
  GREATEST,
  LEAST,
  LOWER,
  UPPER,
  TRIM,
  SIZE,
  /** Where a text first has another, counted from 0; else -1. */
  INDEX_OF,
  /** The part of a document under the keys that follow it, as text or as a number. */
  JSON_VALUE(true),
  /** Each different item of an array. As a key of groups, it puts a row in one for each. */
  EACH,
  /** A number that follows from how all its operands are written, and from nothing else. */
  DIGEST,
  ADD(true),
  SUBTRACT(true),
  MULTIPLY(true),
  DIVIDE(true),
  REMAINDER(true),
  NEGATE(true),
  CONCATENATE(true),
  /** Takes a text, a start counted from 0, and optionally a length. */
  SUBSTRING(true),
  /** Takes a text, a separator, and a place counted from 1, or from -1 at the end. */
  SPLIT_PART(true),
  ABS(true),
  ROUND(true),
  FLOOR(true),
  CEILING(true),
  /** To the type of the node. */
  CAST(true),
  DAYS_BETWEEN(true),
  SECONDS_BETWEEN(true),
  ADD_DAYS(true),
  ADD_MONTHS(true),
  /** The second operand is a {@link Expr.Constant} that names the unit. */
  TRUNCATE(true),
  /** The second operand is a {@link Expr.Constant} that names the part. */
  DATE_PART(true),
  /** An instant as the clocks of a zone show it. */
  IN_ZONE(true),
  /** The first of the aggregates. Each takes a value, and a condition that a row has to meet. */
  COUNT,
  COUNT_DISTINCT,
  SUM(true),
  AVERAGE(true),
  /** Its value and its condition have a {@link Expr.Constant} between them, the fraction. */
  PERCENTILE(true),
  MIN,
  MAX,
  /** An array of the different values, null among them. */
  COLLECT;

  private final boolean fallible;

  Operator() {
    this(false);
  }

  Operator(boolean fallible) {
    this.fallible = fallible;
  }

  public boolean isAggregate() {
    return compareTo(COUNT) >= 0;
  }

  /** Whether some value makes it fail, so that running it on a hidden row could reveal that row. */
  public boolean isFallible() {
    return fallible;
  }
}
