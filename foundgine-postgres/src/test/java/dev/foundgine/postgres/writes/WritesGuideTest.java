package dev.foundgine.postgres.writes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Answer;
import dev.foundgine.postgres.reads.Served;
import dev.foundgine.syntax.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Runs the examples of docs/writes.md, in order. */
class WritesGuideTest {
  @Test
  void everyExampleAnswersAsShown() throws IOException {
    var guide = Files.readString(Path.of("../docs/writes.md"));
    var served = Served.of(block(guide, "sql"), block(guide, "yaml"));
    var examples =
        Pattern.compile("(?m)^(\\w+)> ([^{\\n]*)(?:\\{id} )?(.*)\\n(.*)")
            .matcher(guide)
            .results()
            .toList();
    var approval = "";

    for (var example : examples) {
      var answer = send(served, example, approval).toMap();
      assertThat(shows(Json.parse(example.group(4)), answer))
          .as("%s\nanswered %s", example.group(), Json.text(answer))
          .isTrue();
      if (answer.get("approval") instanceof Map<?, ?> asked) {
        approval = (String) asked.get("id");
      }
    }

    assertThat(examples).hasSizeGreaterThan(10);
    served.close();
  }

  private static Answer send(Served served, MatchResult example, String approval) {
    var caller = served.caller(example.group(1));
    var route = example.group(2);
    if (route.isEmpty()) {
      return served.ask(example.group(1), example.group(3));
    }
    return (route.startsWith("GET")
            ? served.engine().approvals(caller)
            : served.engine().decide(caller, approval, Json.asObject(Json.parse(example.group(3)))))
        .toCompletableFuture()
        .join();
  }

  private static String block(String guide, String language) {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(guide)
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }

  /** The guide leaves members of objects out, and nothing else. */
  private static boolean shows(Object shown, Object answered) {
    return switch (shown) {
      case Map<?, ?> members ->
          answered instanceof Map<?, ?> all
              && members.keySet().stream().allMatch(key -> shows(members.get(key), all.get(key)));
      case List<?> items ->
          answered instanceof List<?> all
              && all.size() == items.size()
              && IntStream.range(0, all.size()).allMatch(i -> shows(items.get(i), all.get(i)));
      case Number number ->
          answered instanceof Number other && number.doubleValue() == other.doubleValue();
      default -> shown.equals(answered);
    };
  }
}
