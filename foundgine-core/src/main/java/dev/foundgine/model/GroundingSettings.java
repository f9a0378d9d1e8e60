package dev.foundgine.model;

import org.jspecify.annotations.Nullable;

/**
 * The model's {@code grounding}: the gate for weighted aliases, and the budgets of one phrase.
 *
 * @param minimumWeight the least weight at which an alias is taken without asking
 * @param ambiguity how close the scores of two meanings may be before they are a question
 */
public record GroundingSettings(
    @Nullable Integer minimumWeight,
    int tokens,
    int candidatesPerToken,
    int hops,
    int steps,
    int searchMillis,
    int retrievalMillis,
    double ambiguity) {
  public static final GroundingSettings DEFAULTS =
      new GroundingSettings(null, 32, 20, 4, 5_000, 250, 2_000, 0.03);
}
