package dev.foundgine.grounding;

/**
 * How far a reading strays from the plainest one, in hundredths of its score. With the default
 * {@code ambiguity}, readings that differ by {@link #SLIGHT} are a question and those that differ
 * by {@link #CLEAR} are not.
 */
final class Cost {
  static final int TRACE = 1;
  static final int SLIGHT = 2;
  static final int CLEAR = 4;
  static final int LARGE = 6;
  static final int REMOTE = 10;

  /** Meanings of a word that cost this much more than its cheapest are not tried. */
  static final int HOPELESS = 16;

  private Cost() {}
}
