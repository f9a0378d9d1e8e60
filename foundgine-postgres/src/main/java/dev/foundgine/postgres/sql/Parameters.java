package dev.foundgine.postgres.sql;

import dev.foundgine.answer.Refusal;
import dev.foundgine.execution.Arguments;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Input;
import dev.foundgine.model.Member;
import dev.foundgine.model.Type;
import dev.foundgine.postgres.catalog.Column;
import dev.foundgine.postgres.catalog.ColumnTypes;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.SyntaxException;
import dev.foundgine.value.ValueReader;
import dev.foundgine.value.ValueWriter;
import io.vertx.core.buffer.Buffer;
import io.vertx.sqlclient.Tuple;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of one statement: the placeholders while it is written, the values when it runs.
 */
final class Parameters {
  private static final Set<Type.Kind> SENT_AS_TEXT =
      Set.of(Type.Kind.DECIMAL, Type.Kind.TIME, Type.Kind.INTERVAL, Type.Kind.JSON);

  // The driver cannot send an infinite time, so these two, which no caller can give, stand in.
  private static final LocalDateTime EARLIEST = LocalDateTime.of(-4713, 12, 1, 0, 0);
  private static final LocalDateTime LATEST = LocalDateTime.of(-4713, 12, 2, 0, 0);
  private static final List<String> STAND_INS =
      List.of("'4714-12-01 00:00:00+00 BC'", "'4714-12-02 00:00:00+00 BC'");

  /** Gets one parameter's value for a run. */
  interface Binder {
    @Nullable Object valueFor(Arguments arguments);
  }

  /** For a statement that is planned without its values, but for the counts of one run. */
  record OnePlan(Steering steering, Arguments run) {}

  /** A value that is sent as text, and the column whose type it then takes, if any. */
  record Text(Expr.Param param, @Nullable Column as) {
    /** Whether only PostgreSQL can tell that it is valid. */
    boolean isParsed() {
      return as == null
          ? param.type().kind() != Type.Kind.TEXT
          : !as.isEnum() && !ColumnTypes.isString(as);
    }
  }

  private record Slot(Type type, Binder binder) {}

  private final List<Slot> slots = new ArrayList<>();
  private final Map<List<Object>, String> placeholders = new HashMap<>();
  private final Set<Text> texts = new LinkedHashSet<>();
  private final Map<Expr.Param, List<Column>> enums = new HashMap<>();
  private final Set<String> upFront = new LinkedHashSet<>();

  private final List<ToLongFunction<Arguments>> counts = new ArrayList<>();
  private final @Nullable OnePlan onePlan;

  Parameters(@Nullable OnePlan onePlan) {
    this.onePlan = onePlan;
  }

  Parameters() {
    this(null);
  }

  Optional<OnePlan> onePlan() {
    return Optional.ofNullable(onePlan);
  }

  /** Every parameter is cast, or the driver would squeeze its value into the column's type. */
  Sql of(Expr.Param param) {
    var type = param.type();
    var target = Sql.typeOf(type);
    var placeholder = placeholder(List.of(param), type, binder(param));
    if (type.kind() == Type.Kind.TIMESTAMP || type.kind() == Type.Kind.INSTANT) {
      var restored =
          type.array()
              ? "array_replace(array_replace(%1$s, %2$s, '-infinity'), %3$s, 'infinity')"
              : "CASE %1$s WHEN %2$s THEN '-infinity' WHEN %3$s THEN 'infinity' ELSE %1$s END";
      return new Sql(
          foldable(
              restored.formatted(
                  placeholder + "::" + target, STAND_INS.getFirst(), STAND_INS.getLast()),
              target),
          target);
    }
    noteIfText(param);
    if (!SENT_AS_TEXT.contains(type.kind())) {
      return new Sql(placeholder + "::" + target, target);
    }
    var converted = placeholder + (type.array() ? "::text[]::" : "::text::") + target;
    return new Sql(
        type.kind() == Type.Kind.DECIMAL ? foldable(converted, target) : once(converted, target),
        target);
  }

  /** A text parameter as a value of a column's own type. */
  Sql of(Expr.Param param, Column column) {
    boolean array = param.type().array();
    var target = column.typeSql() + (array ? "[]" : "");
    if (column.isEnum() && param.input() instanceof Input.OfCaller) {
      enumsOf(param).add(column);
    }
    var binder = binder(param);
    var placeholder =
        placeholder(
            List.of(param, column),
            param.type(),
            arguments -> requireLabels(binder.valueFor(arguments), param, column));
    texts.add(new Text(param, column));
    if (column.isEnum() && !array) {
      // Sent as the enum itself, so that the planner can use its statistics.
      return new Sql(placeholder + "::" + target, target, column);
    }
    var converted = placeholder + (array ? "::text[]::" : "::text::") + target;
    return new Sql(
        ColumnTypes.isString(column) ? converted : once(converted, target), target, column);
  }

  /** A number of rows or bytes that the statement needs; {@code name} tells one from another. */
  String count(Object name, ToLongFunction<Arguments> count) {
    if (onePlan != null) {
      return String.valueOf(count.applyAsLong(onePlan.run()));
    }
    counts.add(count);
    return placeholder(List.of(name), Type.LONG, count::applyAsLong) + "::int8";
  }

  String count(Expr.Param rows) {
    return count(
        rows.input(),
        arguments -> ((Number) Objects.requireNonNull(arguments.valueOf(rows))).longValue());
  }

  List<Long> counts(Arguments arguments) {
    var values = new ArrayList<Long>(counts.size());
    counts.forEach(count -> values.add(count.applyAsLong(arguments)));
    return values;
  }

  /**
   * The bare placeholder of a value that is worked out from a parameter's, and null if that is.
   *
   * @param name tells one such value from another
   */
  String derived(
      String name, Expr.Param from, Type type, Function<Object, @Nullable Object> derive) {
    noteIfText(from);
    return placeholder(
        List.of(name, from),
        type,
        arguments -> {
          var value = arguments.valueOf(from);
          return value == null ? null : derive.apply(value);
        });
  }

  /** Notes an expression that can fail whatever the rows are. */
  void evaluateUpFront(String expression) {
    upFront.add(expression);
  }

  /**
   * Conditions that always hold, and make a statement evaluate those expressions before any row.
   * Evaluated only on reaching a row, a failure would reveal that a hidden row had been reached.
   */
  List<String> upFrontConditions() {
    return upFront.stream().map(expression -> "num_nulls(" + expression + ") >= 0").toList();
  }

  /** The values that PostgreSQL may yet refuse. */
  List<Text> texts() {
    return List.copyOf(texts);
  }

  Tuple bind(Arguments arguments) {
    var values = new Object[slots.size()];
    for (int i = 0; i < values.length; i++) {
      var slot = slots.get(i);
      values[i] = forDriver(slot.type(), slot.binder().valueFor(arguments));
    }
    return Tuple.wrap(values);
  }

  Map<String, Object> describe(String sql, Arguments arguments) {
    var described = new LinkedHashMap<String, Object>();
    slots.forEach(
        slot ->
            described.put(
                "$" + (described.size() + 1),
                ValueWriter.raw(slot.type(), slot.binder().valueFor(arguments))));
    return Json.object("kind", "parameterized SQL", "sql", sql, "parameters", described);
  }

  /** An attribute with no place in an enum's order is null, also in its rule's test for that. */
  private Binder binder(Expr.Param param) {
    if (!(param.input() instanceof Input.OfCaller attribute && attribute.ordered())) {
      return arguments -> arguments.valueOf(param);
    }
    var orders = enumsOf(param);
    return arguments -> {
      var value = arguments.valueOf(param);
      var items = value instanceof List<?> list ? list : Collections.singletonList(value);
      return value != null && orders.stream().allMatch(each -> each.labels().containsAll(items))
          ? value
          : null;
    };
  }

  private List<Column> enumsOf(Expr.Param attribute) {
    return enums.computeIfAbsent(attribute, first -> new ArrayList<>());
  }

  private void noteIfText(Expr.Param param) {
    switch (param.type().kind()) {
      case TEXT, INTERVAL, JSON -> texts.add(new Text(param, null));
      default -> {}
    }
  }

  /** A conversion that PostgreSQL folds into a constant only if it plans for the value. */
  private String foldable(String conversion, String type) {
    return onePlan == null ? conversion : once(conversion, type);
  }

  /** PostgreSQL cannot fold this conversion into a constant, and would repeat it for every row. */
  private String once(String conversion, String type) {
    var text = "(SELECT " + conversion + ")::" + type;
    evaluateUpFront(text);
    return text;
  }

  private String placeholder(List<Object> identity, Type type, Binder binder) {
    return placeholders.computeIfAbsent(
        identity,
        added -> {
          slots.add(new Slot(type, binder));
          return "$" + slots.size();
        });
  }

  private static @Nullable Object requireLabels(
      @Nullable Object value, Expr.Param param, Column column) {
    if (value == null || !column.isEnum()) {
      return value;
    }
    var labels = new Member.Vocabulary(column.labels(), Map.of());
    try {
      return value instanceof List<?> items
          ? items.stream()
              .map(item -> item == null ? null : ValueReader.canonical(labels, item.toString()))
              .toList()
          : ValueReader.canonical(labels, value.toString());
    } catch (SyntaxException e) {
      throw Refusal.invalid(
          "bad_value", param.input().path(), e.getMessage(), "Send one of those values.");
    }
  }

  private static @Nullable Object forDriver(Type type, @Nullable Object value) {
    return switch (value) {
      case null -> null;
      case List<?> items ->
          items.stream()
              .map(item -> forDriver(type, item))
              .toArray(size -> arrayOf(type.kind(), size));
      case LocalDateTime time -> finite(time);
      case OffsetDateTime time
          when !finite(time.toLocalDateTime()).equals(time.toLocalDateTime()) ->
          finite(time.toLocalDateTime()).atOffset(ZoneOffset.UTC);
      case byte[] bytes -> Buffer.buffer(bytes);
      case Number number when type.kind() == Type.Kind.LONG -> number.longValue();
      case Number number when type.kind() == Type.Kind.INT -> Math.toIntExact(number.longValue());
      default -> value;
    };
  }

  private static LocalDateTime finite(LocalDateTime time) {
    return time.equals(LocalDateTime.MIN)
        ? EARLIEST
        : time.equals(LocalDateTime.MAX) ? LATEST : time;
  }

  private static Object[] arrayOf(Type.Kind kind, int size) {
    return switch (kind) {
      case TEXT, DECIMAL, TIME, INTERVAL, JSON -> new String[size];
      case INT -> new Integer[size];
      case LONG -> new Long[size];
      case FLOAT -> new Double[size];
      case BOOL -> new Boolean[size];
      case DATE -> new LocalDate[size];
      case TIMESTAMP -> new LocalDateTime[size];
      case INSTANT -> new OffsetDateTime[size];
      case UUID -> new UUID[size];
      case BYTES -> new Buffer[size];
    };
  }
}
