package dev.foundgine.postgres.oracle;

import dev.foundgine.model.Caller;
import dev.foundgine.syntax.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What has to hold of every case. */
enum Property {
  /** The engine answers as the evaluator does. */
  AGREEMENT {
    @Override
    Data scramble(World world, Caller caller, Dice dice) {
      return new Data(Map.of());
    }

    @Override
    List<Verdict> check(Deployment deployment, List<Case> cases) {
      var view =
          new View(
              cases.getFirst().world().model(), cases.getFirst().data(), cases.getFirst().caller());
      deployment.load(cases.getFirst().data());
      var verdicts = new ArrayList<Verdict>();
      for (var one : cases) {
        var expected = Evaluator.evaluate(view, one.intent());
        var pages = deployment.ask(one.caller(), one.intent());
        verdicts.add(Verdict.of(one, pages, agree(expected, pages, one.intent()), expected));
      }
      return verdicts;
    }
  },

  /** Nothing in an answer, cursors and errors included, depends on what the caller may not see. */
  NON_INTERFERENCE {
    @Override
    Data scramble(World world, Caller caller, Dice dice) {
      return new Knowledge(world, caller).scramble(dice);
    }

    @Override
    List<Verdict> check(Deployment deployment, List<Case> cases) {
      deployment.load(cases.getFirst().data());
      var before = cases.stream().map(one -> deployment.ask(one.caller(), one.intent())).toList();
      deployment.load(cases.getFirst().scrambled());
      var verdicts = new ArrayList<Verdict>();
      for (int i = 0; i < cases.size(); i++) {
        var one = cases.get(i);
        var after = deployment.ask(one.caller(), one.intent());
        boolean same = Values.identity(before.get(i)).equals(Values.identity(after));
        verdicts.add(Verdict.of(one, after, same, same ? "" : Json.text(before.get(i))));
      }
      return verdicts;
    }
  };

  /**
   * How a case went.
   *
   * @param difference null if the property holds
   */
  record Verdict(Case of, String outcome, boolean hasRows, String difference) {
    private static Verdict of(
        Case one, List<Map<String, Object>> pages, boolean holds, Object expected) {
      return new Verdict(
          one,
          Property.outcome(pages.getLast()),
          !rows(pages.getFirst()).isEmpty(),
          holds ? null : "expected: " + expected + "\nanswered: " + Json.text(pages));
    }
  }

  /** The second set of rows, for a property that needs one. */
  abstract Data scramble(World world, Caller caller, Dice dice);

  /** Checks cases that differ only in their intents. */
  abstract List<Verdict> check(Deployment deployment, List<Case> cases);

  private static String outcome(Map<String, Object> page) {
    return (String)
        page.get(page.get("status").equals("clarification_needed") ? "reason" : "status");
  }

  private static List<Object> rows(Map<String, Object> page) {
    return Json.asArray(page.getOrDefault("data", List.of()));
  }

  private static boolean agree(
      Expected expected, List<Map<String, Object>> pages, Map<String, Object> intent) {
    if (!pages.stream().map(Property::outcome).allMatch(expected.outcomes()::contains)) {
      return false;
    } else if (!expected.isOk()) {
      return true;
    }
    int size = (Integer) intent.getOrDefault("limit", 100);
    int start = 0;
    for (var page : pages) {
      var evidence = Json.asObject(page.get("evidence"));
      var rows = expected.data().stream().skip(start).limit(size).toList();
      if ((start > 0 && rows.isEmpty())
          || !Values.isWrittenAs(rows, rows(page))
          || !evidence.get("rowCount").equals(rows.size())
          || !expected
              .deniedFields()
              .equals(Set.copyOf(Json.asArray(evidence.getOrDefault("deniedFields", List.of()))))) {
        return false;
      }
      start += size;
    }
    return start >= expected.data().size();
  }
}
