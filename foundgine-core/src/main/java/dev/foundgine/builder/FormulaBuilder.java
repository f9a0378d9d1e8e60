package dev.foundgine.builder;

import java.math.BigDecimal;

/** Declares more about a predicate, a measure or a ranking. */
public final class FormulaBuilder extends Named<FormulaBuilder> {

  FormulaBuilder(Node node) {
    super(node);
  }

  /** For a predicate: its name may be given as a value of {@code field}. */
  public FormulaBuilder valueOf(String field) {
    return with("valueOf", field);
  }

  /** For a ranking: the share of its own value by which the leader has to be ahead. */
  public FormulaBuilder margin(double share) {
    return with("margin", BigDecimal.valueOf(share).stripTrailingZeros());
  }
}
