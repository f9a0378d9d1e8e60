package dev.foundgine.grounding;

/**
 * The rules that read one phrase. Each takes a {@link Cursor} and calls on with every way in which
 * the words that follow can be its part of speech.
 */
record Grammar(Schema schema, Lexicon lexicon, Periods periods) {
  Sentences sentences() {
    return new Sentences(this);
  }

  Tails tails() {
    return new Tails(this);
  }

  Selections selections() {
    return new Selections(this);
  }

  Nouns nouns() {
    return new Nouns(this);
  }

  Ranks ranks() {
    return new Ranks(this);
  }

  Clauses clauses() {
    return new Clauses(this);
  }

  Links links() {
    return new Links(this);
  }

  Values values() {
    return new Values(this);
  }

  Comparisons comparisons() {
    return new Comparisons(this);
  }

  Dates dates() {
    return new Dates(this);
  }

  Quantities quantities() {
    return new Quantities(this);
  }
}
