package dev.foundgine.postgres.sql;

import dev.foundgine.retrieval.Words;

/**
 * The forms of a label that picks compare. Each is immutable, so that it can be indexed, and fails
 * on no text, so that it may run on hidden rows.
 */
record LabelSql(FunctionSql functions) {

  /** Without case, accents and outer spaces. ASCII, which has no accents, takes a quicker way. */
  String folded(String label) {
    if (!functions.catalog().isUtf8()) {
      return LegacyFolding.of(functions.catalog().encoding()).folded(label);
    }
    return """
        btrim(CASE WHEN octet_length(%1$s) = length(%1$s) THEN lower((%1$s) COLLATE "C") \
        ELSE translate(regexp_replace(normalize(lower(%2$s), NFD), '[\\u0300-\\u036f]', '', 'g'), \
        '%3$s', '%4$s') COLLATE "C" END, E' \\t\\r\\n\\u00a0')"""
        .formatted(label, functions.foldable(label), Words.MARKED_LETTERS, Words.PLAIN_LETTERS);
  }

  /** As much of the folded label as is searched. */
  String start(String label) {
    return "left(%s, %d)".formatted(folded(label), Words.LONGEST);
  }

  /** Its words, with one space between them and one at each end. */
  String spaced(String label) {
    return "regexp_replace(' ' || %s || ' ', '%s+', ' ', 'g')"
        .formatted(start(label), Words.SEPARATOR);
  }

  String words(String label) {
    return "string_to_array(btrim(" + spaced(label) + "), ' ')";
  }

  /** No parser and no dictionary: they would keep "acme.com" whole, and know only one language. */
  String document(String label) {
    return "array_to_tsvector(" + words(label) + ")";
  }
}
