package dev.foundgine.cli.policy;

import dev.foundgine.answer.Answer;
import dev.foundgine.modelfile.Cases;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says where an answer is not what a case expects. */
final class Differences {
  private final List<String> found = new ArrayList<>();

  private Differences() {}

  static List<String> between(Cases.Expected expected, Answer answer) {
    var differences = new Differences();
    var status = expected.status();
    if (status != null && status != answer.status()) {
      // All else follows from this.
      differences.note("status", status.wireName(), answer.status().wireName());
    } else {
      differences.members(expected, answer.toMap());
    }
    return differences.found;
  }

  private void members(Cases.Expected expected, Map<String, @Nullable Object> answer) {
    var codes = codes(answer);
    if (expected.code() != null && !codes.contains(expected.code())) {
      note("code", expected.code(), codes.isEmpty() ? "none" : String.join(", ", codes));
    }
    if (expected.rows() != null) {
      compare("rows", expected.rows(), answer.get("data"), true);
    }
    var evidence = answer.get("evidence") instanceof Map<?, ?> given ? given : answer;
    if (expected.rowCount() != null) {
      compare("rowCount", expected.rowCount(), evidence.get("rowCount"), true);
    }
    var wanted = expected.deniedFields();
    var denied = evidence.get("deniedFields");
    if (wanted != null && !(denied instanceof List<?> names && same(names).equals(same(wanted)))) {
      note("deniedFields", Json.text(wanted), Json.text(denied));
    }
    compare("answer", expected.answer(), answer, false);
  }

  private static List<String> codes(Map<String, @Nullable Object> answer) {
    var codes = new ArrayList<String>();
    if (answer.get("errors") instanceof List<?> errors) {
      errors.forEach(error -> codes.add(String.valueOf(Json.asObject(error).get("code"))));
    }
    if (answer.get("reason") instanceof String reason) {
      codes.add(reason);
    }
    return codes;
  }

  private static Set<String> same(List<?> names) {
    return names.stream().map(name -> Names.normalize(name.toString())).collect(Collectors.toSet());
  }

  /** With {@code whole}, a member that is not expected is a difference too: it may be a leak. */
  private void compare(
      String path, @Nullable Object expected, @Nullable Object actual, boolean whole) {
    if (expected instanceof Map<?, ?> wanted && actual instanceof Map<?, ?> given) {
      wanted.forEach(
          (name, value) -> {
            if (given.containsKey(name)) {
              compare(path + "." + name, value, given.get(name), whole);
            } else {
              note(path + "." + name, Json.text(value), "no such member");
            }
          });
      given.forEach(
          (name, value) -> {
            if (whole && !wanted.containsKey(name)) {
              note(path + "." + name, "no such member", Json.text(value));
            }
          });
    } else if (expected instanceof List<?> wanted && actual instanceof List<?> given) {
      if (wanted.size() != given.size()) {
        note(path, "a list of " + wanted.size(), "a list of " + given.size());
        return;
      }
      for (int i = 0; i < wanted.size(); i++) {
        compare(path + "[" + i + "]", wanted.get(i), given.get(i), whole);
      }
    } else if (!isSameValue(expected, actual)) {
      note(path, Json.text(expected), Json.text(actual));
    }
  }

  /** A number that JSON would round arrives as text, and YAML lets text of digits go unquoted. */
  private static boolean isSameValue(@Nullable Object expected, @Nullable Object actual) {
    if (expected instanceof Number wanted && actual != null) {
      var number = new BigDecimal(wanted.toString());
      return actual instanceof Number
          ? number.compareTo(new BigDecimal(actual.toString())) == 0
          : number.toPlainString().equals(actual);
    }
    return Objects.equals(expected, actual);
  }

  private void note(String path, String expected, String actual) {
    found.add(path + ": expected " + expected + ", got " + actual);
  }
}
