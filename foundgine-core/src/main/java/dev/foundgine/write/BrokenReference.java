package dev.foundgine.write;

import dev.foundgine.answer.Refusal;
import dev.foundgine.execution.Call;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.read.Reads;
import dev.foundgine.syntax.Json;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Says which written reference points nowhere. A hidden row and a missing one are found out in
 * different ways, so both start afresh here, from what the caller can read, and look the same.
 */
final class BrokenReference extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Call call;
  private final transient Entity entity;
  private final transient List<Member.Join> references;
  private final transient List<Step.Values> rows;
  private final String step;

  BrokenReference(
      Call call, Entity entity, List<Member.Join> references, List<Step.Values> rows, String step) {
    super(null, null, false, false);
    this.call = call;
    this.entity = entity;
    this.references = references;
    this.rows = rows;
    this.step = step;
  }

  BrokenReference within(String path) {
    return new BrokenReference(call, entity, references, rows, path);
  }

  /** Call it once the write has been rolled back. */
  Refusal refusal(Reads reads) {
    var suspects =
        references.size() == 1
            ? references
            : references.stream().filter(reference -> !isSound(reads, reference)).limit(1).toList();
    var names =
        (suspects.isEmpty() ? references : suspects)
            .stream().flatMap(this::fields).map(Member::name).distinct().toList();
    var place = rows.size() == 1 ? rows.getFirst().path() : "values";
    return Refusal.conflict(
            "broken_reference",
            names.size() == 1 ? place + "." + names.getFirst() : place,
            entity.name()
                + "."
                + String.join(" or ", names)
                + " refers to no row that this caller can read.",
            "Look the row up first, and give its key.")
        .within(step);
  }

  private Stream<Member.Stored> fields(Member.Join reference) {
    return reference.on().stream()
        .map(pair -> entity.stored(pair.mine()))
        .filter(field -> !entity.isTenantField(field));
  }

  private boolean isSound(Reads reads, Member.Join reference) {
    var pairs =
        reference.on().stream()
            .filter(pair -> !entity.isTenantField(entity.stored(pair.mine())))
            .toList();
    if (pairs.size() != 1) {
      return false;
    }
    var field = entity.stored(pairs.getFirst().mine()).name();
    var values =
        rows.stream()
            .map(row -> row.json().get(field))
            .filter(Objects::nonNull)
            .map(raw -> Json.parse(raw.text()))
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    var outside = call.in(null);
    try {
      return values.isEmpty()
          || new Finder(reads)
                  .count(
                      outside,
                      reads.model().target(reference),
                      Map.of(pairs.getFirst().theirs(), values))
              >= values.size();
    } catch (Refusal unreadable) {
      return false;
    }
  }
}
