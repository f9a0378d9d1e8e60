package dev.foundgine.read;

import dev.foundgine.retrieval.Outcome;
import dev.foundgine.retrieval.Questions;
import dev.foundgine.syntax.Json;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** What every answer that ran says about how it came to be. */
public final class Evidence {
  private Evidence() {}

  /** Its {@code rowCount} is filled in by whoever writes the rows. */
  public static Map<String, Object> of(
      String provider,
      Collection<String> deniedFields,
      String plan,
      String binding,
      List<Outcome> picks) {
    var evidence =
        Json.object(
            "authorized",
            true,
            "deniedFields",
            deniedFields,
            "provider",
            provider,
            "rowCount",
            0,
            "planFingerprint",
            plan,
            "authorizationBinding",
            binding);
    if (!picks.isEmpty()) {
      Questions.evidence(picks).forEach(evidence::putIfAbsent);
    }
    return evidence;
  }
}
