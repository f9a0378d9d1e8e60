package dev.foundgine.grounding;

import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.syntax.Json;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a condition as an intent's {@code where}. Equal meanings come out as equal JSON. */
record Filters(Schema schema) {

  Map<String, Object> where(Condition condition) {
    return switch (condition) {
      case Condition.Test(var member, var operator, var value) ->
          Json.object(member.name(), operand(operator, value));
      case Condition.During(var date, var range) -> Json.object(date.name(), bounds(date, range));
      case Condition.Compare compare -> Json.object("expr", new Expressions(schema).of(compare));
      case Condition.Named(var label) ->
          Json.object("pick", Json.object("name", label.name().strip()));
      case Condition.Leader leader -> Json.object("pick", pick(leader));
      case Condition.Related related -> related(related, true);
      case Condition.Not(var inner) -> not(inner);
      case Condition.All(var parts) -> all(sorted(parts));
      case Condition.Any(var parts) -> Json.object("or", sorted(parts));
    };
  }

  /** Null, which leaves its key out, for a condition that every row meets. */
  @Nullable Map<String, Object> whereIfAny(Condition condition) {
    return condition.isAlways() ? null : where(condition);
  }

  private static Object operand(String operator, @Nullable Object value) {
    if (value == null) {
      return Json.object("isNull", operator.equals("eq"));
    }
    return operator.equals("eq") || operator.equals("in") ? value : Json.object(operator, value);
  }

  static Map<String, Object> bounds(Member.Field date, Periods.Range range) {
    return Json.object("gte", bound(date, range.from()), "lt", bound(date, range.before()));
  }

  private static @Nullable Object bound(Member.Field date, @Nullable LocalDate day) {
    if (day == null) {
      return null;
    }
    return date.type().isInteger() ? BigDecimal.valueOf(day.getYear()) : day.toString();
  }

  private Map<String, Object> not(Condition inner) {
    if (inner instanceof Condition.Test test) {
      var member = test.member();
      var operator = test.operator();
      var value = test.value();
      if (member instanceof Member.Predicate) {
        return Json.object(member.name(), false);
      }
      if (operator.equals("eq") || operator.equals("in")) {
        return Json.object(member.name(), operand(operator.equals("eq") ? "ne" : "notIn", value));
      }
    }
    return inner instanceof Condition.Related related
            && (related.hop().join().many() || related.inner().isAlways())
        ? related(related, false)
        : Json.object("not", where(inner));
  }

  private Map<String, Object> related(Condition.Related related, boolean exists) {
    var join = related.hop().join();
    var inner = where(related.inner());
    if (join.many()) {
      return Json.object(join.name(), Json.object(exists ? "some" : "none", inner));
    }
    return Json.object(join.name(), inner.isEmpty() ? Json.object("isNull", !exists) : inner);
  }

  private List<Map<String, Object>> sorted(List<Condition> parts) {
    return parts.stream().map(this::where).sorted(Comparator.comparing(Json::text)).toList();
  }

  private static Map<String, Object> all(List<Map<String, Object>> parts) {
    var merged = new LinkedHashMap<String, Object>();
    parts.forEach(merged::putAll);
    return merged.size() == parts.stream().mapToInt(Map::size).sum()
        ? merged
        : Json.object("and", parts);
  }

  private Map<String, Object> pick(Condition.Leader leader) {
    var over = new LinkedHashMap<String, Object>();
    narrow(leader.over(), leader.ranking().list(), "", over);
    return Json.object(
        "rank", leader.ranking().member().name(),
        "where", whereIfAny(leader.among()),
        "over", over.isEmpty() ? null : over);
  }

  /** Gives each condition to the deepest list of the ranking that it is about. */
  private void narrow(
      Condition condition, List<Model.Hop> list, String path, Map<String, Object> over) {
    var here = new ArrayList<Condition>();
    var deeper = new ArrayList<Condition>();
    boolean goesOn = list.stream().anyMatch(hop -> hop.join().many());
    for (var part : condition.conjuncts()) {
      if (goesOn && part instanceof Condition.Related next && next.hop().equals(list.getFirst())) {
        deeper.add(next.inner());
      } else {
        here.add(part);
      }
    }
    if (!here.isEmpty()) {
      over.put(path, where(Condition.all(here)));
    }
    if (!deeper.isEmpty()) {
      var name = list.getFirst().join().name();
      var rest = list.subList(1, list.size());
      narrow(Condition.all(deeper), rest, path.isEmpty() ? name : path + "." + name, over);
    }
  }
}
