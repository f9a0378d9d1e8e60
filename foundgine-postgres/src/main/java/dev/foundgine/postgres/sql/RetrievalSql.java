package dev.foundgine.postgres.sql;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Operator;
import dev.foundgine.model.Type;
import dev.foundgine.retrieval.Words;
import java.util.List;
import java.util.function.Function;

/**
 * Writes the operators that find a pick's candidates. A test that an index can answer has a cheap
 * one before it, which spares most rows the costly one where there is no index.
 */
record RetrievalSql(
    ExpressionSql expressions, LabelSql labels, Parameters parameters, SearchEngines engines) {
  private static final Type TEXTS = new Type(Type.Kind.TEXT, true);

  /** The default of pg_trgm.similarity_threshold. */
  private static final double LEAST_RESEMBLANCE = 0.3;

  /** BM25's k1 and b: how little a repeated word adds, and how much a long label loses. */
  private static final double SATURATION = 1.2;

  private static final double LENGTH_PENALTY = 0.75;

  Sql call(Expr.Apply apply) {
    var operands = apply.operands();
    var label = expressions.value(operands.getFirst()).plain().text();
    var text =
        switch (apply.operator()) {
          case FOLDED_NAME -> labels.folded(label);
          case SAME_NAME -> sameName(label, operands.getLast());
          case RESEMBLANCE -> resemblance(label, name(apply));
          case RESEMBLES -> resembles(label, name(apply));
          case HAS_WORDS -> hasWords(label, name(apply));
          case HAS_WORDS_NEARLY -> hasWordsNearly(label, name(apply));
          case HAS_ANY_WORD -> hasAnyWord(operands.getFirst(), label, name(apply));
          case RELEVANCE -> relevance(label, name(apply), operands.subList(2, 5));
          case NEAR_IN_GRAPH -> nearInGraph(label, operands);
          default -> throw new IllegalArgumentException(apply.operator() + " retrieves nothing");
        };
    return new Sql(text, Sql.typeOf(apply.type()));
  }

  private String sameName(String label, Expr name) {
    var given = expressions.value(name).text();
    return labels.folded(label)
        + " = "
        + (name.type().array()
            ? "ANY(ARRAY(SELECT %s FROM unnest(%s) given))".formatted(labels.folded("given"), given)
            : labels.folded(given));
  }

  /** With pg_trgm the label stays as it is stored, so that any trigram index on it serves. */
  private String resembles(String label, Expr.Param name) {
    return engines
        .trigramSchema()
        .map(schema -> "%s OPERATOR(%s.%%) %s".formatted(label, schema, start(name)))
        .orElseGet(
            () ->
                "%s ~ %s AND %s >= %s"
                    .formatted(
                        labels.start(label),
                        text("anyTrigram", name, WordPatterns::anyTrigram),
                        resemblance(label, name),
                        LEAST_RESEMBLANCE));
  }

  /** Shared trigrams over all trigrams. A label has one fewer than its spaced form has letters. */
  private String resemblance(String label, Expr.Param name) {
    return engines
        .trigramSchema()
        .map(schema -> "%s.similarity(%s, %s)::float8".formatted(schema, label, start(name)))
        .orElseGet(
            () ->
                """
                (SELECT shared / greatest(1, cardinality(%2$s) + length(spaced) - 1 - shared) \
                FROM (SELECT %1$s AS spaced OFFSET 0) label, LATERAL (\
                SELECT count(*)::float8 AS shared FROM unnest(%2$s) trigram \
                WHERE strpos(spaced, trigram) > 0) common)"""
                    .formatted(
                        labels.spaced(label), list("trigrams", name, WordPatterns::trigrams)));
  }

  private String hasWords(String label, Expr.Param name) {
    return "strpos(%s, %s) > 0 AND %s @@ %s::tsquery"
        .formatted(
            labels.start(label),
            text("longestStem", name, WordPatterns::longestStem),
            labels.document(label),
            text("allStems", name, WordPatterns::queryForAllStems));
  }

  /** Since at most one word is missing, one of the first two is there. */
  private String hasWordsNearly(String label, Expr.Param name) {
    return """
        %1$s ~ ANY((%2$s)[1:2]) AND (SELECT bool_or(start !~ exactly) \
        AND count(*) >= greatest(least(cardinality(%2$s), 2), cardinality(%2$s) - 1) \
        FROM (SELECT %1$s AS start OFFSET 0) label, unnest(%2$s, %3$s) word(nearly, exactly) \
        WHERE start ~ nearly)"""
        .formatted(
            labels.start(label),
            list("nearly", name, WordPatterns::eachNearly),
            list("exactly", name, WordPatterns::eachExactly));
  }

  /** pg_search only finds the rows: its own scores count the words of hidden rows. */
  private String hasAnyWord(Expr value, String label, Expr.Param name) {
    if (storedColumn(value) instanceof Expr.Column column && engines.hasBm25Index(column)) {
      return expressions.reference(column) + " OPERATOR(pg_catalog.|||) " + start(name);
    }
    return "%s ~ %s AND %s @@ %s::tsquery"
        .formatted(
            labels.start(label),
            text("anyWord", name, WordPatterns::anyWord),
            labels.document(label),
            text("queryForAnyWord", name, WordPatterns::queryForAnyWord));
  }

  /**
   * BM25, with lengths in characters. The statistics refer to no outer row, so each is taken once.
   * The sum is of numerics, so that it does not depend on the order of its terms.
   */
  private String relevance(String label, Expr.Param name, List<Expr> statistics) {
    var words = list("words", name, WordPatterns::distinct);
    var matching =
        expressions
            .scans()
            .select(((Expr.Subquery) statistics.getLast()).scan())
            .column(labels.document(label), "document")
            .fenced();
    var holders =
        """
        (SELECT jsonb_object_agg(word, n) FROM (SELECT word, count(*) AS n \
        FROM %s, unnest(tsvector_to_array(document)) word WHERE word = ANY(%s) GROUP BY 1) counts)"""
            .formatted(matching.as("matching"), words);
    return """
        (SELECT round(coalesce(sum((ln((%1$s + 1) / (holders + 0.5)) * repeats * (%4$s + 1) \
        / (repeats + %4$s * (1 - %5$s + %5$s * length(%6$s) / %2$s::float8)))::numeric), 0), 3) \
        FROM (SELECT count(*) AS repeats, (%3$s ->> word)::float8 AS holders \
        FROM unnest(%7$s) word WHERE word = ANY(%8$s) GROUP BY word) terms)"""
        .formatted(
            expressions.value(statistics.get(0)),
            expressions.value(statistics.get(1)),
            holders,
            SATURATION,
            LENGTH_PENALTY,
            label,
            labels.words(label),
            words);
  }

  private String nearInGraph(String key, List<Expr> operands) {
    var column = (Expr.Column) ExpressionSql.unwrap(operands.getFirst());
    var relationship = String.valueOf(((Expr.Constant) operands.getLast()).value());
    return engines
        .graphOf(column, relationship)
        .map(graph -> graph.near(key, expressions.value(operands.get(1)).text()))
        .orElse("true");
  }

  /** The column under a label that is neither computed nor masked; else something else. */
  private static Expr storedColumn(Expr label) {
    return label instanceof Expr.Apply cast && cast.operator() == Operator.CAST
        ? ExpressionSql.unwrap(cast.operands().getFirst())
        : label;
  }

  private static Expr.Param name(Expr.Apply apply) {
    return (Expr.Param) apply.operands().get(1);
  }

  private String start(Expr.Param name) {
    return parameters.derived("start", name, Type.TEXT, given -> Words.start(given.toString()))
        + "::text";
  }

  private String text(String role, Expr.Param name, Function<WordPatterns, String> pattern) {
    return derived(role, name, Type.TEXT, pattern);
  }

  private String list(String role, Expr.Param name, Function<WordPatterns, List<String>> pattern) {
    return derived(role, name, TEXTS, pattern);
  }

  /** Null, which matches nothing, for a name without words. */
  private String derived(
      String role, Expr.Param name, Type type, Function<WordPatterns, ?> pattern) {
    return parameters.derived(
            role,
            name,
            type,
            given -> {
              var words = Words.of(given.toString());
              return words.all().isEmpty() ? null : pattern.apply(new WordPatterns(words));
            })
        + "::"
        + Sql.typeOf(type);
  }
}
