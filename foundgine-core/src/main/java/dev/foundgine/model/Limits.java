package dev.foundgine.model;

import dev.foundgine.answer.Refusal;
import java.util.Map;

/** The value of each {@link Limit}. */
public record Limits(Map<Limit, Integer> overrides) {
  public static final Limits DEFAULTS = new Limits(Map.of());

  public Limits {
    overrides = Map.copyOf(overrides);
  }

  public Refusal timedOut() {
    return Refusal.limit(
        Limit.TIMEOUT.key(),
        "",
        "The request took longer than the limit 'timeout' of " + get(Limit.TIMEOUT) + " ms allows.",
        "Narrow it with 'where', or send it again later.");
  }

  public int get(Limit limit) {
    var override = overrides.get(limit);
    return override == null ? limit.defaultValue() : override;
  }

  /**
   * The refusal for passing {@code limit}.
   *
   * @param what the start of a sentence that goes on "than the limit …"
   */
  public Refusal exceeded(Limit limit, String path, String what, String hint) {
    return Refusal.limit(
        limit.key(),
        path,
        what + " than the limit '" + limit.key() + "' of " + get(limit) + " allows.",
        hint);
  }
}
