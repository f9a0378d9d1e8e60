package dev.foundgine.bench.harness;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Results in one form, whoever wrote them, so that they can be compared. Nulls are left out. */
public record Rows(List<List<String>> values) {
  public static final JsonMapper JSON =
      JsonMapper.builder().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS).build();

  /** Nested JSON as a join would return it: a row for each path from the top to a leaf. */
  public static Rows ofPaths(JsonNode data) {
    return new Rows(data.isEmpty() ? List.of() : paths(data));
  }

  /** A row for each object in {@code data}, at any depth. */
  public static Rows ofNodes(JsonNode data) {
    return new Rows(nodes(data).toList());
  }

  public static Rows of(ResultSet result) throws SQLException {
    var rows = new ArrayList<List<String>>();
    int columns = result.getMetaData().getColumnCount();
    while (result.next()) {
      var row = new ArrayList<String>();
      for (int column = 1; column <= columns; column++) {
        var value = result.getObject(column);
        if (value != null) {
          row.add(value instanceof BigDecimal number ? plain(number) : value.toString());
        }
      }
      rows.add(row);
    }
    return new Rows(rows);
  }

  public Rows sorted() {
    return new Rows(values.stream().sorted(Comparator.comparing(List::toString)).toList());
  }

  /** Fails unless these are {@code expected}, and those are not none. */
  public void require(Rows expected, String side) {
    if (expected.values.isEmpty()) {
      throw new BenchException("There are no rows to compare " + side + " with.");
    }
    for (int row = 0; row < Math.max(values.size(), expected.values.size()); row++) {
      if (!describe(row).equals(expected.describe(row))) {
        throw new BenchException(
            "Row %d from %s is %s, where %s was expected."
                .formatted(row + 1, side, describe(row), expected.describe(row)));
      }
    }
  }

  private String describe(int row) {
    return row < values.size() ? values.get(row).toString() : "none";
  }

  private static List<List<String>> paths(JsonNode node) {
    if (node.isNull() || (node.isArray() && node.isEmpty())) {
      return List.of(List.of());
    }
    if (node.isArray()) {
      return node.valueStream().flatMap(item -> paths(item).stream()).toList();
    }
    if (node.isValueNode()) {
      return List.of(List.of(text(node)));
    }
    List<List<String>> rows = List.of(List.of());
    for (var member : node) {
      var tails = paths(member);
      rows =
          rows.stream()
              .flatMap(
                  head ->
                      tails.stream()
                          .map(tail -> Stream.concat(head.stream(), tail.stream()).toList()))
              .toList();
    }
    return rows;
  }

  private static Stream<List<String>> nodes(JsonNode node) {
    var below = node.valueStream().filter(JsonNode::isContainer).flatMap(Rows::nodes);
    var own = node.valueStream().filter(value -> value.isValueNode() && !value.isNull());
    return node.isObject() ? Stream.concat(Stream.of(own.map(Rows::text).toList()), below) : below;
  }

  private static String text(JsonNode value) {
    return value.isNumber() ? plain(value.decimalValue()) : value.asString();
  }

  private static String plain(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }
}
