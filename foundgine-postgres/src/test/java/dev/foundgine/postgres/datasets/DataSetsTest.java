package dev.foundgine.postgres.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Json;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** Compares the engine with SQL on Northwind and Pagila. See docs/testing.md. */
@EnabledIfEnvironmentVariable(named = "FOUNDGINE_DATA_SETS", matches = ".+")
class DataSetsTest {
  /** The questions' SQL adds up {@code real} columns as floats, and the engine as decimals. */
  private static final BigDecimal FLOAT_TOLERANCE = new BigDecimal("1e-5");

  private static final Map<String, DataSet> DATA_SETS = new TreeMap<>();

  @BeforeAll
  static void load() throws Exception {
    var folder = Path.of(System.getenv("FOUNDGINE_DATA_SETS"));
    DATA_SETS.put("northwind", new DataSet(List.of(folder.resolve("northwind/northwind.sql"))));
    DATA_SETS.put(
        "pagila",
        new DataSet(
            List.of(
                folder.resolve("pagila/pagila-schema.sql"),
                folder.resolve("pagila/pagila-data.sql"))));
  }

  @AfterAll
  static void close() throws Exception {
    for (var dataSet : DATA_SETS.values()) {
      dataSet.close();
    }
  }

  @Test
  void draftsEveryTableAndView() throws Exception {
    for (var dataSet : DATA_SETS.values()) {
      assertThat(
              dataSet.model().entities().all().stream()
                  .<Object>map(entity -> entity.table().name()))
          .containsExactlyInAnyOrderElementsOf(
              dataSet.sql(
                  """
                  select relname from pg_class where relnamespace = 'public'::regnamespace
                    and relkind in ('r', 'p', 'v', 'm') and relispopulated and not relispartition"""));
    }
  }

  @TestFactory
  Stream<DynamicTest> readsBackEveryEntity() {
    return DATA_SETS.values().stream()
        .flatMap(
            dataSet ->
                dataSet.model().entities().all().stream()
                    .map(entity -> dynamicTest(entity.name(), () -> readsBack(dataSet, entity))));
  }

  private static void readsBack(DataSet dataSet, Entity entity) throws SQLException {
    var rows = dataSet.ask(Map.of("resource", entity.name(), "limit", 1000), true);

    assertSame(
        fieldValues(rows),
        dataSet.sql(
            "select %s from %s order by %s"
                .formatted(
                    columns(readable(entity), ""),
                    entity.table(),
                    columns(identifying(entity), ""))),
        BigDecimal.ZERO);
  }

  @TestFactory
  Stream<DynamicTest> pagesByEveryOrderableColumn() {
    var tests = new ArrayList<DynamicTest>();
    for (var dataSet : DATA_SETS.values()) {
      for (var entity : dataSet.model().entities().all()) {
        for (var field : readable(entity)) {
          if (!field.type().array() && !field.type().is(Type.Kind.JSON)) {
            for (var direction : List.of(" asc", " desc")) {
              tests.add(
                  dynamicTest(
                      entity + "." + field.name() + direction,
                      () -> pages(dataSet, entity, field, direction)));
            }
          }
        }
      }
    }
    return tests.stream();
  }

  private static void pages(DataSet dataSet, Entity entity, Member.Stored field, String direction)
      throws SQLException {
    var shown = identifying(entity);
    var order = Stream.concat(Stream.of(field), shown.stream()).toList();
    var expected =
        dataSet.sql(
            "select %s from %s order by %s"
                .formatted(
                    columns(shown, ""), entity.table(), columns(order, direction + " nulls last")));
    var intent =
        Json.object(
            "resource", entity.name(),
            "select", shown.stream().map(Member::name).toList(),
            "orderBy", List.of(field.name() + direction),
            "limit",
                Math.min(
                    expected.size() / shown.size() / (entity.key().isEmpty() ? 3 : 7) + 1, 1000));

    assertSame(fieldValues(dataSet.ask(intent, true)), expected, BigDecimal.ZERO);
  }

  @TestFactory
  Stream<DynamicTest> answersBlindQuestionsAsTheirSqlDoes() throws IOException {
    return questions("blind");
  }

  @TestFactory
  Stream<DynamicTest> answersFurtherQuestionsAsTheirSqlDoes() throws IOException {
    return questions("further");
  }

  private Stream<DynamicTest> questions(String set) throws IOException {
    var tests = new ArrayList<DynamicTest>();
    for (var name : DATA_SETS.keySet()) {
      try (var file =
          getClass().getResourceAsStream("/questions/%s/%s.yaml".formatted(set, name))) {
        for (var item :
            Json.asArray(new Load(LoadSettings.builder().build()).loadFromInputStream(file))) {
          var question = Json.asObject(item);
          tests.add(
              dynamicTest(
                  name + " " + question.get("id"), () -> answers(DATA_SETS.get(name), question)));
        }
      }
    }
    assertThat(tests).hasSize(60);
    return tests.stream();
  }

  private static void answers(DataSet dataSet, Map<String, Object> question) throws SQLException {
    var intent = Json.asObject(Json.parse((String) question.get("intent")));
    var extra = Json.asArray(question.getOrDefault("extra", List.of()));
    var expected = dataSet.sql((String) question.get("sql"));

    assertThat(expected).as("the SQL's answer").isNotEmpty();
    assertSame(
        leaves(dataSet.ask(intent, !intent.containsKey("limit")), extra).toList(),
        expected,
        FLOAT_TOLERANCE);
  }

  private static List<Member.Stored> readable(Entity entity) {
    return entity.members(Member.Stored.class).stream()
        .filter(field -> !field.sensitive())
        .toList();
  }

  private static List<Member.Stored> identifying(Entity entity) {
    return entity.key().isEmpty() ? readable(entity) : entity.key();
  }

  private static String columns(List<Member.Stored> fields, String suffix) {
    return fields.stream()
        .map(field -> '"' + field.column() + '"' + suffix)
        .collect(Collectors.joining(", "));
  }

  private static List<Object> fieldValues(List<Object> rows) {
    return rows.stream().flatMap(row -> Json.asObject(row).values().stream()).toList();
  }

  /** The values of a nested answer, depth first, but for the columns that are {@code extra}. */
  private static Stream<Object> leaves(Object json, List<Object> extra) {
    return switch (json) {
      case List<?> list -> list.stream().flatMap(item -> leaves(item, extra));
      case Map<?, ?> row ->
          row.keySet().stream()
              .filter(name -> !extra.contains(name))
              .flatMap(name -> leaves(row.get(name), extra));
      case null, default -> Stream.of(json);
    };
  }

  private static void assertSame(
      List<Object> answered, List<Object> expected, BigDecimal tolerance) {
    for (int i = 0; i < Math.min(answered.size(), expected.size()); i++) {
      if (!isSame(answered.get(i), expected.get(i), tolerance)) {
        throw new AssertionError(
            "Value %d is %s, but SQL has %s".formatted(i, answered.get(i), expected.get(i)));
      }
    }
    assertThat(answered.size()).as("values").isEqualTo(expected.size());
  }

  private static boolean isSame(Object answered, Object expected, BigDecimal tolerance) {
    if (answered != null && expected instanceof BigDecimal number) {
      return new BigDecimal(answered.toString())
              .subtract(number)
              .abs()
              .compareTo(number.abs().multiply(tolerance))
          <= 0;
    }
    return Objects.equals(
        expected,
        answered instanceof String text && expected instanceof Instant
            ? Instant.parse(text)
            : answered);
  }
}
