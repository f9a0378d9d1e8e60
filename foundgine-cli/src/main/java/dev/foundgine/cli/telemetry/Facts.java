package dev.foundgine.cli.telemetry;

import dev.foundgine.observation.Observation;
import dev.foundgine.syntax.Json;
import java.util.Map;

/** An observation by the names that the decision log and the traces share. */
final class Facts {
  private Facts() {}

  /** What does not apply is left out. */
  static Map<String, Object> of(Observation seen) {
    var who = seen.who();
    var evidence = seen.evidence();
    return Json.object(
        "actor", who == null ? null : who.actor(),
        "role", who == null ? null : who.role(),
        "tenant", who == null ? null : who.tenant(),
        "door", seen.arrival().door().wireName(),
        "operation", seen.operation().wireName(),
        "entity", seen.entity(),
        "capability", seen.capability(),
        "status", seen.status().wireName(),
        "code", seen.code(),
        "planFingerprint", evidence.planFingerprint(),
        "authorizationBinding", evidence.authorizationBinding(),
        "deniedFields", evidence.deniedFields().isEmpty() ? null : evidence.deniedFields(),
        "rowCount", evidence.rowCount(),
        "receipt", evidence.receipt(),
        "replayed", evidence.replayed() ? true : null,
        "dryRun", evidence.dryRun() ? true : null);
  }
}
