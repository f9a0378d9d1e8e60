package dev.foundgine.observation;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Status;
import dev.foundgine.model.Arrival;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Capability;
import dev.foundgine.model.Model;
import dev.foundgine.syntax.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The recorder of a request that is observed. It decides all that an observer can learn. */
final class Recording extends Recorder {
  private static final System.Logger LOG = System.getLogger("dev.foundgine");
  private static final Set<String> OUTCOME =
      Set.of("errors", "reason", "evidence", "receipt", "dryRun");

  /** A command chooses its own codes, and might put a value in one. */
  private static final Pattern CODE = Pattern.compile("[a-z][a-zA-Z_]{0,63}");

  private final Observer observer;
  private final Model model;
  private final Arrival arrival;
  private final @Nullable Caller caller;
  private final Instant start = Instant.now();
  private final long startNanos = System.nanoTime();
  private final List<Observation.Timing> stages = new ArrayList<>();
  private Stage stage = Stage.ADMIT;
  private long stageNanos = startNanos;
  private Operation operation;
  private @Nullable String entity;
  private @Nullable String capability;
  private Map<String, ? extends @Nullable Object> evidence = Map.of();

  Recording(
      Observer observer,
      Model model,
      Arrival arrival,
      @Nullable Caller caller,
      Operation operation) {
    this.observer = observer;
    this.model = model;
    this.arrival = arrival;
    this.caller = caller;
    this.operation = operation;
  }

  @Override
  public void stage(Stage next) {
    long now = System.nanoTime();
    stages.add(new Observation.Timing(stage, now - stageNanos));
    stage = next;
    stageNanos = now;
  }

  @Override
  public void intent(Map<String, ? extends @Nullable Object> intent) {
    var asked = Subject.operation(intent);
    entity =
        asked == Operation.BATCH
            ? Subject.entitiesOfBatch(model, intent)
            : Subject.entity(model, intent);
    if (operation == Operation.UNKNOWN) {
      operation = asked;
    }
  }

  @Override
  public void capability(String name) {
    var declared = model.capabilities().declared(name).orElse(null);
    capability = declared == null ? null : declared.name();
    if (declared instanceof Capability.Template template) {
      intent(template.intent());
    }
  }

  @Override
  public void evidence(Map<String, ? extends @Nullable Object> evidence) {
    this.evidence = evidence;
  }

  @Override
  public void end(Answer answer) {
    try {
      boolean known = answer.status() == Status.OK && stage != Stage.TRANSACTION;
      report(answer.status(), known ? Map.of() : Json.members(answer.json(), OUTCOME));
    } catch (RuntimeException failure) {
      LOG.log(System.Logger.Level.ERROR, "A request could not be observed", failure);
    }
  }

  @Override
  public void end(Status status, String code) {
    end(Answer.of(status, Map.of("reason", code)));
  }

  private void report(Status status, Map<String, @Nullable Object> outcome) {
    var error =
        outcome.get("errors") instanceof List<?> errors ? object(errors.getFirst()) : outcome;
    var code = text(error.getOrDefault("code", outcome.get("reason")));
    var receipt = object(outcome.get("receipt"));
    var shown = outcome.containsKey("evidence") ? object(outcome.get("evidence")) : evidence;
    var rows = receipt.getOrDefault("affected", shown.get("rowCount"));
    stage(stage);
    observer.observe(
        new Observation(
            start,
            stageNanos - startNanos,
            arrival,
            caller == null
                ? null
                : new Observation.Who(caller.id(), caller.role(), caller.tenant()),
            operation,
            entity,
            capability,
            status,
            code == null || CODE.matcher(code).matches() ? code : "other",
            new Observation.Evidence(
                text(receipt.getOrDefault("planFingerprint", shown.get("planFingerprint"))),
                text(shown.get("authorizationBinding")),
                "field_denied".equals(code)
                    ? Subject.members(model, String.valueOf(error.get("message")))
                    : texts(shown.get("deniedFields")),
                status == Status.OK && rows instanceof Integer count ? count : null,
                text(receipt.get("id")),
                Boolean.TRUE.equals(receipt.get("replayed")),
                outcome.containsKey("dryRun")),
            List.copyOf(stages)));
  }

  private static Map<String, @Nullable Object> object(@Nullable Object value) {
    return value instanceof Map<?, ?> ? Json.asObject(value) : Map.of();
  }

  private static @Nullable String text(@Nullable Object value) {
    return value instanceof String text ? text : null;
  }

  private static List<String> texts(@Nullable Object value) {
    return value instanceof List<?> items && !items.isEmpty()
        ? items.stream().map(String::valueOf).toList()
        : List.of();
  }
}
