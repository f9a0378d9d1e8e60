package dev.foundgine.postgres.sql;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Fallibility;
import dev.foundgine.graph.Input;
import dev.foundgine.graph.Operator;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.graph.Sort;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Tenancy;
import dev.foundgine.model.Type;
import dev.foundgine.postgres.catalog.ColumnTypes;
import dev.foundgine.postgres.catalog.Table;
import dev.foundgine.resolution.Formulas;
import dev.foundgine.retrieval.Words;
import dev.foundgine.syntax.Digests;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The indexes that a model's picks would use and the database lacks. They change no answer. */
public final class IndexAdvice {
  private static final String HEADING =
      "-- Optional: on large tables these speed up picks. Add CONCURRENTLY on a table in use.";

  /** The immutable operators that labels are computed with. */
  private static final Set<Operator> INDEXABLE =
      Set.of(
          Operator.CONCATENATE, Operator.COALESCE, Operator.LOWER, Operator.UPPER, Operator.TRIM);

  private final Model model;
  private final Schema schema;
  private final Entity entity;
  private final Table table;
  private final ExpressionSql expressions;
  private final List<String> statements = new ArrayList<>();

  private IndexAdvice(Model model, Schema schema, Entity entity) {
    this.model = model;
    this.schema = schema;
    this.entity = entity;
    this.table = schema.catalog().table(entity.table()).orElseThrow();
    this.expressions = new ExpressionSql(schema, new Parameters());
  }

  /** A script with one statement on each line, or nothing. */
  public static String text(Model model, Schema schema) {
    var lines = new LinkedHashSet<String>();
    model.entities().all().stream()
        .filter(entity -> !entity.key().isEmpty())
        .forEach(entity -> lines.addAll(new IndexAdvice(model, schema, entity).statements()));
    return lines.isEmpty() ? "" : HEADING + "\n" + String.join("\n", lines) + "\n";
  }

  private List<String> statements() {
    if (table.kind() == Table.Kind.VIEW || table.kind() == Table.Kind.FOREIGN_TABLE) {
      return List.of();
    }
    entity.label().map(this::valueOf).filter(this::isIndexable).ifPresent(this::forLabel);
    for (var ranking : entity.members(Member.Ranking.class)) {
      if (valueOf(ranking) instanceof Expr.Column column && isOwn(column)) {
        forRanking(column, ranking.descending());
      }
    }
    if (!statements.isEmpty()) {
      // An index on an expression has no statistics until then.
      statements.add("ANALYZE " + table.sql() + ";");
    }
    return statements;
  }

  private void forLabel(Expr value) {
    var label = sql(value);
    var labels = expressions.retrieval().labels();
    // A B-tree would refuse to store a long label.
    advise("name", "USING hash ((" + labels.folded(label) + "))");
    advise("words", "USING gin ((" + labels.document(label) + "))");
    if (!(value instanceof Expr.Column column && hasTrigramIndex(column))) {
      var barred = schema.catalog().barredSchemaOf("pg_trgm");
      var extension = schema.engines().trigramSchema().or(() -> barred.map(Table::quote));
      barred.map(schema.catalog()::grantOfUsage).ifPresent(statements::addFirst);
      if (extension.isEmpty()) {
        statements.addFirst("CREATE EXTENSION IF NOT EXISTS pg_trgm;");
      }
      advise(
          "trigrams",
          "USING gin ((%s) %sgin_trgm_ops)"
              .formatted(label, extension.map(name -> name + ".").orElse("")));
    }
  }

  private boolean hasTrigramIndex(Expr.Column label) {
    return table.indexes().stream()
        .filter(index -> !index.partial() && index.columns().contains(label.field().column()))
        .anyMatch(index -> index.operatorClasses().stream().anyMatch(c -> c.endsWith("_trgm_ops")));
  }

  /** In the order that a pick reads, unless an index gives that already. */
  private void forRanking(Expr.Column column, boolean descending) {
    boolean plainOrder = !descending || schema.isNeverNull(column);
    // A column that has to be converted is sorted by its conversion.
    boolean bare = expressions.value(column).text().equals(expressions.reference(column));
    if (!bare || (plainOrder && schema.isIndexed(column))) {
      return;
    }
    var terms = new LinkedHashMap<String, String>();
    if (entity.tenancy() instanceof Tenancy.ByField(var tenant)) {
      terms.put(tenant.column(), "");
    }
    terms.putIfAbsent(
        column.field().column(),
        RowsSql.direction(new Sort(column, descending), schema::isNeverNull));
    advise(
        "rank",
        terms.entrySet().stream()
            .map(term -> Table.quote(term.getKey()) + term.getValue())
            .collect(Collectors.joining(", ", "(", ")")));
  }

  /** The name is made from the definition, so it tells whether the advice has been taken. */
  private void advise(String purpose, String definition) {
    var digest = Digests.fingerprint(table.name(), definition.replaceAll("\\S*(?=gin_trgm)", ""));
    var name =
        "%s_%s_%s"
            .formatted(
                Words.first(40, table.name().replaceAll("\\W", "")),
                purpose,
                digest.substring(0, 6));
    if (table.indexes().stream().noneMatch(index -> index.name().equals(name))) {
      statements.add(
          "CREATE INDEX %s ON %s %s;".formatted(Table.quote(name), table.sql(), definition));
    }
  }

  /** The member's expression, with its literals spelled out as the planner sees them. */
  private Expr valueOf(Member member) {
    var plain =
        new Rewriter() {
          @Override
          public Expr expr(Expr expr) {
            return switch (ExpressionSql.unwrap(expr)) {
              case Expr.Param(Input.Fixed(String text), var type) when type.equals(Type.TEXT) ->
                  new Expr.Constant("'" + text.replace("'", "''") + "'::text", type);
              case Expr other -> super.expr(other);
            };
          }
        };
    return plain.expr(Formulas.use(model, entity, member).values().getFirst().value());
  }

  /** A label that can fail is read only behind the tenant's test, where no index reaches it. */
  private boolean isIndexable(Expr label) {
    return !(entity.isTenanted() && Fallibility.failsOnSomeRow(label))
        && !Rewriter.contains(
            label,
            node ->
                !(node instanceof Expr.Constant
                    || (node instanceof Expr.Apply apply && INDEXABLE.contains(apply.operator()))
                    || (node instanceof Expr.Column column
                        && isOwn(column)
                        && ColumnTypes.isString(schema.column(column)))));
  }

  private static boolean isOwn(Expr.Column column) {
    return column.source().origin() == null;
  }

  /** As a statement writes it, but without the table's alias. */
  private String sql(Expr label) {
    return expressions.value(label).plain().text().replaceAll("\\bt\\d+\\.\"", "\"");
  }
}
