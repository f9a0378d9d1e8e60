package dev.foundgine.write;

import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.execution.Call;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.read.Reads;
import dev.foundgine.syntax.Json;
import dev.foundgine.write.ChangePlans.ChangePlan;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A change that gives references has failed. A hidden row and a missing one make it fail in
 * different ways (a rule, a foreign key, a trigger, a unique index), so every such failure is
 * explained afresh here, from what the caller can read, and the two look the same.
 */
final class SuspectReferences extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Few enough to stay within the limits of a filter. */
  private static final int KEYS_A_READ = 50;

  private enum State {
    SOUND,
    BROKEN,
    /** The role may not read the key that is referred to, so every failure has to look alike. */
    UNKNOWN
  }

  private final transient Call call;
  private final transient Entity entity;
  private final transient List<Member.Join> references;
  private final transient List<Step.Values> rows;
  private final transient List<Targets> creations;
  private final @Nullable Refusal other;
  private String step = "";

  /**
   * Notes a failure.
   *
   * @param creations the rows that the transaction had made by then
   * @param other the refusal if every reference is sound; null if one is known not to be
   */
  SuspectReferences(
      Call call,
      ChangePlan plan,
      List<Step.Values> rows,
      List<Targets> creations,
      @Nullable Refusal other) {
    super(null, null, false, false);
    this.call = call;
    this.entity = plan.change().ir().plan().root().scan().source().entity();
    this.references = plan.references();
    this.rows = rows;
    this.creations = creations;
    this.other = other;
  }

  SuspectReferences within(String path) {
    step = path;
    return this;
  }

  /** Call it once the write has been rolled back. */
  Refusal refusal(Reads reads) {
    var states = references.stream().collect(Collectors.groupingBy(each -> stateOf(reads, each)));
    var broken = states.getOrDefault(State.BROKEN, List.of());
    var unknown = states.getOrDefault(State.UNKNOWN, List.of());
    if (broken.isEmpty() && unknown.isEmpty() && other != null) {
      return other.within(step);
    }
    var suspects =
        !broken.isEmpty() ? broken.subList(0, 1) : unknown.isEmpty() ? references : unknown;
    var names =
        suspects.stream()
            .flatMap(reference -> pairs(reference).stream())
            .map(pair -> entity.stored(pair.mine()).name())
            .distinct()
            .toList();
    var place = rows.size() == 1 ? rows.getFirst().path() : "values";
    return Refusal.conflict(
            "broken_reference",
            names.size() == 1 ? place + "." + names.getFirst() : place,
            entity.name()
                + "."
                + String.join(" or ", names)
                + " refers to no row that this caller can read"
                + (broken.isEmpty() && !unknown.isEmpty()
                    ? ", or the database refuses the row for another reason."
                    : "."),
            "Look the row up first, and give its key.")
        .within(step);
  }

  private List<Member.Join.Pair> pairs(Member.Join reference) {
    return reference.on().stream()
        .filter(pair -> !entity.isTenantField(entity.stored(pair.mine())))
        .toList();
  }

  private State stateOf(Reads reads, Member.Join reference) {
    var target = reads.model().target(reference);
    var pairs = pairs(reference);
    var keys = given(pairs.stream().map(Member.Join.Pair::mine).toList());
    var theirs = pairs.stream().map(Member.Join.Pair::theirs).toList();
    if (target == entity) {
      keys.removeAll(given(theirs));
    }
    // Those rows are gone now, but were there for the write to refer to.
    for (var made : creations) {
      for (int row = 0; made.entity() == target && row < made.size(); row++) {
        var identity = made.parts(row);
        keys.removeIf(identity::containsAll);
      }
    }
    if (keys.isEmpty() || !call.role().mayRead(target)) {
      return keys.isEmpty() ? State.SOUND : State.BROKEN;
    }
    var filters = keys.stream().map(key -> filter(theirs, key)).toList();
    try {
      for (int from = 0; from < filters.size(); from += KEYS_A_READ) {
        var some = filters.subList(from, Math.min(filters.size(), from + KEYS_A_READ));
        var finder = new Finder(reads, new ReturnedRows(reads.model().limits(), call.caller()));
        if (finder.count(call.in(null), target, Map.of("or", some)) < some.size()) {
          return State.BROKEN;
        }
      }
      return State.SOUND;
    } catch (Refusal unreadable) {
      if (unreadable.status() == Status.UNAVAILABLE) {
        throw unreadable;
      }
      return State.UNKNOWN;
    }
  }

  /** What the rows give for all of {@code fields}, where none of it is null. */
  private Set<List<Json.Raw>> given(List<String> fields) {
    var keys = new LinkedHashSet<List<Json.Raw>>();
    for (var row : rows) {
      var json = row.only(field -> !row.isRelative(field)).json();
      var key =
          fields.stream()
              .map(json::get)
              .filter(value -> value != null && !value.text().equals("null"))
              .toList();
      if (key.size() == fields.size()) {
        keys.add(key);
      }
    }
    return keys;
  }

  private static Map<String, Object> filter(List<String> fields, List<Json.Raw> key) {
    var filter = new LinkedHashMap<String, Object>();
    fields.forEach(
        field -> filter.put(field, Json.object("eq", Json.parse(key.get(filter.size()).text()))));
    return filter;
  }
}
