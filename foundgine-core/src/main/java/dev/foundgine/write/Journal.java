package dev.foundgine.write;

import dev.foundgine.execution.PreparedRead;
import dev.foundgine.graph.Effect.Operation;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Model;
import dev.foundgine.model.WriteGrant;
import dev.foundgine.syntax.Digests;
import dev.foundgine.syntax.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What one transaction has changed so far: for its receipt, its preview and its approval. */
final class Journal {
  /** One row before and after its change; null where there is none, or it cannot be seen. */
  record Images(Json.@Nullable Raw before, Json.@Nullable Raw after) {}

  private final Model model;
  private final List<Object> rows = new ArrayList<>();
  private final List<Object> preview = new ArrayList<>();
  private final List<Object> sendersPreview = new ArrayList<>();
  private final List<String> meaning = new ArrayList<>();
  private final List<Targets> creations = new ArrayList<>();
  private final Set<List<Object>> created = new HashSet<>();
  private final Set<String> plans = new LinkedHashSet<>();
  private final Set<WriteGrant.Approval> approvals = new LinkedHashSet<>();
  private int affected;

  Journal(Model model) {
    this.model = model;
  }

  void changed(Operation operation, Targets targets, PreparedRead statement) {
    affected += targets.size();
    if (operation == Operation.CREATE) {
      creations.add(targets);
    }
    plans.add(statement.ir().fingerprint());
    var keys =
        IntStream.range(0, targets.size()).mapToObj(row -> new Json.Raw(targets.key(row))).toList();
    rows.add(
        Json.object("operation", operation, "resource", targets.entity().name(), "keys", keys));
  }

  /**
   * Adds one row to the preview, and what is the same about it in every attempt to its meaning: not
   * a key that the database generates, nor a default such as the time.
   */
  void previewed(
      Operation operation,
      Targets row,
      Step.Values values,
      ChangePlans.ChangePlan plan,
      Images images,
      Images senders) {
    var entity = row.entity();
    var before = images.before();
    preview.add(entry(operation, entity, images));
    sendersPreview.add(entry(operation, entity, senders));
    var given = new TreeMap<String, Json.Raw>(values.json());
    if (images.after() != null && !plan.copied().isEmpty()) {
      var after = Json.asObject(Json.parse(images.after().text()));
      plan.copied()
          .forEach(
              field -> given.put(field.name(), new Json.Raw(Json.text(after.get(field.name())))));
    }
    for (var reference : plan.references()) {
      for (var pair : reference.on()) {
        var field = entity.stored(pair.mine()).name();
        if (given.containsKey(field)
            && created.contains(List.of(model.target(reference), given.get(field).text()))) {
          given.put(field, new Json.Raw("\"new\""));
        }
      }
    }
    if (operation == Operation.CREATE) {
      created.add(List.of(entity, row.key(0)));
      row.parts(0).forEach(part -> created.add(List.of(entity, part.text())));
    }
    var existing =
        created.contains(List.of(entity, row.key(0)))
            ? null
            : Json.object("key", row.key(0), "before", before);
    meaning.add(
        Json.text(
            Json.object(
                "operation",
                operation,
                "resource",
                entity.name(),
                "row",
                existing,
                "given",
                given)));
  }

  private static Map<String, @Nullable Object> entry(
      Operation operation, Entity entity, Images images) {
    var entry =
        new LinkedHashMap<String, @Nullable Object>(
            Json.object("operation", operation, "resource", entity.name()));
    entry.put("before", images.before());
    entry.put("after", images.after());
    return entry;
  }

  void needs(WriteGrant.Approval approval) {
    approvals.add(approval);
  }

  int affected() {
    return affected;
  }

  List<Object> rows() {
    return rows;
  }

  List<Targets> creations() {
    return creations;
  }

  /** As the role that wrote sees it. */
  List<Object> preview() {
    return preview;
  }

  /** As the caller's own role sees it, which is another only for a command. */
  List<Object> sendersPreview() {
    return sendersPreview;
  }

  /** Equal for two attempts exactly when they would make the same changes to the same rows. */
  String meaning() {
    return Digests.sha256(String.join("\n", meaning));
  }

  Set<WriteGrant.Approval> approvals() {
    return approvals;
  }

  String planFingerprint() {
    return plans.size() == 1
        ? plans.iterator().next()
        : "plan:" + Digests.fingerprint(plans.toArray(String[]::new));
  }
}
