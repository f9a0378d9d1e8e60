package dev.foundgine.samples.workload;

import java.util.Map;
import java.util.function.Function;

/**
 * What decides a run.
 *
 * @param customers how many of the five customers take part
 * @param steps of each bot
 */
public record Settings(int customers, int steps, long seed, int bots) {
  private static final int MOST_STEPS = 1_000_000;
  private static final int MOST_BOTS = 64;

  public Settings {
    within("SUPPLY_CHAIN_CUSTOMERS", customers, 1, Actor.CUSTOMERS);
    within("--bots", bots, 1, MOST_BOTS);
    within("SUPPLY_CHAIN_STEPS", steps, 1, MOST_STEPS / bots);
  }

  /**
   * Reads the {@code SUPPLY_CHAIN_} variables.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Settings of(Map<String, String> environment, int bots) {
    return new Settings(
        number(environment, "SUPPLY_CHAIN_CUSTOMERS", Integer::valueOf, Actor.CUSTOMERS),
        number(environment, "SUPPLY_CHAIN_STEPS", Integer::valueOf, 25),
        number(environment, "SUPPLY_CHAIN_SEED", Long::valueOf, 20260823L),
        bots);
  }

  private static <N> N number(
      Map<String, String> environment, String name, Function<String, N> parse, N usual) {
    String text = environment.getOrDefault(name, "").strip();
    try {
      return text.isEmpty() ? usual : parse.apply(text);
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          "%s is a whole number such as %s, not '%s'.".formatted(name, usual, text), e);
    }
  }

  private static void within(String name, int value, int least, int most) {
    if (value < least || value > most) {
      throw new IllegalArgumentException(
          "%s is a number from %d to %d, not %d.".formatted(name, least, most, value));
    }
  }
}
