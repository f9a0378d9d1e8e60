package dev.foundgine.bench.targets;

import dev.foundgine.bench.harness.Rows;
import dev.foundgine.bench.harness.Tenant;
import dev.foundgine.bench.harness.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Endless variants of a read, no two of one shape. A variant's number chooses and orders the
 * selected fields, and adds conditions that every row meets.
 */
final class Shapes {
  private static final List<String> OF_NUMBERS =
      List.of(
          "\"gte\":0",
          "\"gt\":-1",
          "\"ne\":-1",
          "\"notIn\":[-1]",
          "\"lt\":9999999",
          "\"lte\":9999999");
  private static final List<String> OF_TEXTS =
      List.of("\"gte\":\"\"", "\"gt\":\"\"", "\"ne\":\"\"", "\"notIn\":[\"\"]", "\"lt\":\"~\"");

  private final List<ObjectNode> intents = new ArrayList<>();
  private final List<List<String>> selections = new ArrayList<>();
  private final List<JsonNode> conditions = new ArrayList<>();

  private Shapes(Workload read, Tenant tenant, List<String> numbers, List<String> texts) {
    for (var values : read.draws(1_000, tenant)) {
      intents.add((ObjectNode) Rows.JSON.readTree(read.json("intent", values)));
    }
    arrange(
        List.of(),
        Stream.of(List.of("id", "tenantId"), numbers, texts).flatMap(List::stream).toList());
    numbers.forEach(field -> addConditions(field, OF_NUMBERS));
    texts.forEach(field -> addConditions(field, OF_TEXTS));
  }

  static Shapes ofPoint(Tenant tenant) throws IOException {
    return new Shapes(
        Peers.read("point"), tenant, List.of("supplierId", "unitPrice"), List.of("name", "sku"));
  }

  static Shapes ofNested(Tenant tenant) throws IOException {
    return new Shapes(Peers.read("nested"), tenant, List.of(), List.of("name", "email", "city"));
  }

  private void arrange(List<String> chosen, List<String> rest) {
    for (var field : rest) {
      var selection = Stream.concat(chosen.stream(), Stream.of(field)).toList();
      selections.add(selection);
      arrange(selection, rest.stream().filter(other -> !other.equals(field)).toList());
    }
  }

  private void addConditions(String field, List<String> tests) {
    tests.forEach(
        test -> conditions.add(Rows.JSON.readTree("{\"%s\":{%s}}".formatted(field, test))));
  }

  String intent(long number) {
    var intent = intents.get((int) (number % intents.size())).deepCopy();
    var nested = intent.path("select").valueStream().filter(JsonNode::isObject).toList();
    var select = intent.putArray("select");
    selections.get((int) (number % selections.size())).forEach(select::add);
    select.addAll(nested);
    // Bijective numbering: every list of conditions has exactly one number.
    for (long rest = number / selections.size(); rest > 0; rest = (rest - 1) / conditions.size()) {
      intent.withArray("/where/and").add(conditions.get((int) ((rest - 1) % conditions.size())));
    }
    return intent.toString();
  }
}
