package dev.foundgine.write;

import dev.foundgine.execution.PreparedRead;
import dev.foundgine.graph.Effect.Operation;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.WriteGrant;
import dev.foundgine.syntax.Digests;
import dev.foundgine.syntax.Json;
import dev.foundgine.value.ValueWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What one transaction has changed so far: for its receipt, its preview and its approval. */
final class Journal {
  private final Model model;
  private final List<Object> rows = new ArrayList<>();
  private final List<Object> preview = new ArrayList<>();
  private final List<String> meaning = new ArrayList<>();
  private final Set<List<Object>> created = new HashSet<>();
  private final Set<String> plans = new LinkedHashSet<>();
  private final Set<WriteGrant.Approval> approvals = new LinkedHashSet<>();
  private int affected;

  Journal(Model model) {
    this.model = model;
  }

  void changed(Operation operation, Targets targets, PreparedRead statement) {
    affected += targets.size();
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
      boolean callersValues,
      List<Member.Join> references,
      Json.@Nullable Raw before,
      Json.@Nullable Raw after) {
    var entity = row.entity();
    var change =
        new LinkedHashMap<String, @Nullable Object>(
            Json.object("operation", operation, "resource", entity.name()));
    change.put("before", before);
    // Of a row that the caller cannot read, it may still see what it gave itself.
    boolean echoed = after == null && operation != Operation.DELETE && callersValues;
    change.put("after", echoed ? values.json() : after);
    preview.add(change);

    var given = new TreeMap<>(values.json());
    for (var reference : references) {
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
      IntStream.range(0, row.types().size())
          .forEach(
              part ->
                  created.add(
                      List.of(
                          entity,
                          ValueWriter.raw(row.types().get(part), row.rows().getFirst().get(part))
                              .text())));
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

  void needs(WriteGrant.Approval approval) {
    approvals.add(approval);
  }

  int affected() {
    return affected;
  }

  List<Object> rows() {
    return rows;
  }

  List<Object> preview() {
    return preview;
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
