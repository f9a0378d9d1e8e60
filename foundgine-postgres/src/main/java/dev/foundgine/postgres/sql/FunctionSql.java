package dev.foundgine.postgres.sql;

import static dev.foundgine.postgres.sql.Sql.FLOAT8;
import static dev.foundgine.postgres.sql.Sql.INT4;
import static dev.foundgine.postgres.sql.Sql.INT8;
import static dev.foundgine.postgres.sql.Sql.NUMERIC;
import static dev.foundgine.postgres.sql.Sql.TEXT;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Input;
import dev.foundgine.model.Type;
import dev.foundgine.postgres.catalog.Catalog;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes arithmetic and functions. No operand is written twice. */
record FunctionSql(ExpressionSql expressions, Catalog catalog) {
  private static final List<String> INTEGER_TYPES = List.of(INT4, INT8, NUMERIC);

  Sql call(Expr.Apply apply) {
    var type = Sql.typeOf(apply.type());
    var operands = apply.operands();
    return switch (apply.operator()) {
      case IF -> {
        var condition = expressions.condition(operands.getFirst());
        yield choice(
            operands.subList(1, 3),
            apply,
            each ->
                "CASE WHEN %s THEN %s ELSE %s END"
                    .formatted(condition, each.getFirst(), each.getLast()));
      }
      case COALESCE, GREATEST, LEAST ->
          choice(operands, apply, each -> apply.operator() + "(" + String.join(", ", each) + ")");
      case COUNT, COUNT_DISTINCT, SUM, AVERAGE, PERCENTILE, MIN, MAX, COLLECT ->
          new AggregateSql(expressions).call(apply);
      case ADD -> arithmetic("+", apply);
      case SUBTRACT -> arithmetic("-", apply);
      case MULTIPLY -> arithmetic("*", apply);
      case DIVIDE ->
          trimmed(
              new Sql(
                  "(%s / NULLIF(%s, 0))".formatted(operand(apply, 0).as(type), operand(apply, 1)),
                  type));
      case REMAINDER ->
          new Sql(
              "mod(%s, NULLIF(%s, 0))"
                  .formatted(operand(apply, 0).as(NUMERIC), operand(apply, 1).as(NUMERIC)),
              NUMERIC);
      case NEGATE -> wrap("(- %s)", roomy(operand(apply, 0)));
      case ABS -> wrap("abs(%s)", roomy(operand(apply, 0)));
      case ROUND ->
          operands.size() == 1
              ? whole("round", apply)
              : new Sql(
                  "round(%s, %s)"
                      .formatted(operand(apply, 0).as(NUMERIC), operand(apply, 1).as(INT4)),
                  NUMERIC);
      case FLOOR -> whole("floor", apply);
      case CEILING -> whole("ceil", apply);
      case CONCATENATE ->
          new Sql("(%s || %s)".formatted(operand(apply, 0), operand(apply, 1)), TEXT);
      case LOWER, UPPER ->
          new Sql(apply.operator() + "(" + foldable(operand(apply, 0).text()) + ")", TEXT);
      case FOLDED_NAME, RESEMBLANCE, RELEVANCE -> expressions.retrieval().call(apply);
      case DIGEST ->
          new Sql(
              operands.stream()
                  .map(operand -> expressions.sortable(operand).text())
                  .collect(
                      Collectors.joining(
                          ", ", "hashtextextended(ROW(", ")::text COLLATE \"C\", 0)")),
              INT8);
      case JSON_VALUE -> inDocument(apply);
      case EACH -> each(operands.getFirst());
      case TRIM -> wrap("btrim(%s)", operand(apply, 0));
      case SUBSTRING ->
          new Sql(
              "substr(%s, %s + 1%s)"
                  .formatted(
                      operand(apply, 0),
                      operand(apply, 1).as(INT4),
                      operands.size() == 2 ? "" : ", " + operand(apply, 2).as(INT4)),
              TEXT);
      case INDEX_OF ->
          new Sql("(strpos(%s, %s) - 1)".formatted(bytewise(apply), operand(apply, 1)), INT4);
      case SPLIT_PART ->
          new Sql(
              "(split_part(%s, %s, NULLIF(%s, 0)) COLLATE \"default\")"
                  .formatted(bytewise(apply), operand(apply, 1), operand(apply, 2).as(INT4)),
              TEXT);
      case IN_ZONE ->
          new Sql("(%s AT TIME ZONE %s)".formatted(operand(apply, 0), operand(apply, 1)), type);
      case SIZE ->
          new Sql(
              (operands.getFirst().type().array() ? "cardinality(" : "length(")
                  + operand(apply, 0)
                  + ")",
              INT4);
      case CAST -> apply.type().isInteger() ? operand(apply, 0) : operand(apply, 0).as(type);
      case DAYS_BETWEEN ->
          new Sql(
              "(%s - %s)".formatted(operand(apply, 1).as("date"), operand(apply, 0).as("date")),
              INT4);
      case SECONDS_BETWEEN -> {
        var moment =
            operands.stream().anyMatch(each -> each.type().equals(Type.INSTANT))
                ? "timestamptz"
                : "timestamp";
        yield trimmed(
            new Sql(
                "extract(epoch FROM %s - %s)"
                    .formatted(operand(apply, 1).as(moment), operand(apply, 0).as(moment)),
                NUMERIC));
      }
      case ADD_DAYS ->
          apply.type().equals(Type.DATE)
              ? new Sql("(%s + %s)".formatted(operand(apply, 0), operand(apply, 1).as(INT4)), type)
              : shifted("days", apply);
      case ADD_MONTHS -> shifted("months", apply);
      case TRUNCATE -> {
        // A date would otherwise be taken for an instant.
        var moment = operand(apply, 0).as(apply.type().equals(Type.DATE) ? "timestamp" : type);
        yield moment.withText("date_trunc('%s', %s)".formatted(keyword(apply), moment)).as(type);
      }
      case DATE_PART ->
          new Sql("date_part('%s', %s)::int4".formatted(keyword(apply), operand(apply, 0)), INT4);
      default -> throw new IllegalArgumentException(apply.operator() + " is a condition");
    };
  }

  /** Text in a collation that knows the case of every letter, whatever its column's does. */
  String foldable(String text) {
    return "("
        + text
        + ")"
        + (catalog.foldCollation().isEmpty() ? " COLLATE \"default\"" : catalog.foldCollation());
  }

  private Sql operand(Expr.Apply apply, int index) {
    return expressions.value(apply.operands().get(index)).plain();
  }

  /** PostgreSQL expands a key that is a set before it groups. */
  private Sql each(Expr items) {
    var array = expressions.value(items);
    return new Sql(
        (items instanceof Expr.Subquery
                ? "unnest(%s)"
                : "unnest(ARRAY(SELECT DISTINCT unnest(%s)))")
            .formatted(array),
        array.type().substring(0, array.type().length() - "[]".length()),
        array.own());
  }

  /** The first operand, in a collation that can search it and that overrides the others'. */
  private String bytewise(Expr.Apply apply) {
    return "(" + operand(apply, 0) + ") COLLATE \"C\"";
  }

  /** A part that is not a number gives null, since documents of one column seldom agree. */
  private Sql inDocument(Expr.Apply apply) {
    var keys =
        IntStream.range(1, apply.operands().size())
            .mapToObj(i -> operand(apply, i).text())
            .collect(Collectors.joining(", ", "ARRAY[", "]::text[]"));
    var document = operand(apply, 0);
    boolean dotted =
        apply.operands().stream()
            .anyMatch(
                key ->
                    key instanceof Expr.Param(Input.Fixed fixed, var type)
                        && fixed.value().toString().contains("."));
    var part =
        dotted
            ? "(SELECT coalesce(doc #> keys, doc #> string_to_array(array_to_string(keys, '.'), '.')) FROM (SELECT %s, %s) given (doc, keys))"
                .formatted(document, keys)
            : "(%s #> %s)".formatted(document, keys);
    return apply.type().is(Type.Kind.TEXT)
        ? new Sql("(" + part + " #>> '{}')", TEXT)
        : new Sql(
            "jsonb_path_query_first(%s, 'strict $ ? (@.type() == \"number\")')::numeric"
                .formatted(part),
            NUMERIC);
  }

  private static Object keyword(Expr.Apply apply) {
    return Objects.requireNonNull(((Expr.Constant) apply.operands().getLast()).value());
  }

  private static Sql wrap(String template, Sql operand) {
    return operand.withText(template.formatted(operand));
  }

  /** In a type that the next operation cannot overflow. */
  static Sql roomy(Sql number) {
    return switch (number.type()) {
      case INT4 -> number.as(INT8);
      case INT8 -> number.as(NUMERIC);
      default -> number;
    };
  }

  /** Without the trailing zeros that PostgreSQL pads a quotient with. */
  static Sql trimmed(Sql number) {
    return number.type().equals(NUMERIC) ? wrap("trim_scale(%s)", number) : number;
  }

  private Sql arithmetic(String symbol, Expr.Apply apply) {
    var left = operand(apply, 0);
    var right = operand(apply, 1);
    var type = Sql.typeOf(apply.type());
    if (apply.type().isInteger()) {
      type = left.type().equals(INT4) && right.type().equals(INT4) ? INT8 : NUMERIC;
      left = left.as(type);
    }
    return new Sql("(" + left + " " + symbol + " " + right + ")", type);
  }

  /** Through numeric, which rounds halves away from zero where a float rounds them to even. */
  private Sql whole(String function, Expr.Apply apply) {
    var rounded = wrap(function + "(%s)", operand(apply, 0).as(NUMERIC));
    return apply.type().equals(Type.FLOAT) ? rounded.as(FLOAT8) : rounded;
  }

  private Sql shifted(String unit, Expr.Apply apply) {
    var type = Sql.typeOf(apply.type());
    return new Sql(
        "(%s + make_interval(%s => %s))::%s"
            .formatted(operand(apply, 0), unit, operand(apply, 1).as(INT4), type),
        type);
  }

  /** One of several values. They keep a column's own type only if all of them have it. */
  private Sql choice(
      List<Expr> operands, Expr.Apply apply, Function<List<String>, String> template) {
    var values = new ArrayList<@Nullable Sql>();
    operands.forEach(
        operand ->
            values.add(
                operand instanceof Expr.Constant constant && constant.value() == null
                    ? null
                    : expressions.value(operand)));
    var known = values.stream().filter(Objects::nonNull).toList();
    Sql common;
    if (!known.isEmpty() && known.stream().map(Sql::type).distinct().count() == 1) {
      common = known.getFirst();
    } else if (apply.type().isInteger() && !known.isEmpty()) {
      common =
          Collections.max(
              known, Comparator.comparingInt(value -> INTEGER_TYPES.indexOf(value.type())));
    } else {
      common = new Sql("", Sql.typeOf(apply.type()));
    }
    return common.withText(
        template.apply(
            values.stream()
                .map(
                    value ->
                        value == null
                            ? "NULL::" + common.type()
                            : (common.own() == null ? value.plain() : value)
                                .as(common.type())
                                .text())
                .toList()));
  }
}
