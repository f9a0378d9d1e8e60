package dev.foundgine.postgres.oracle;

/** The language allows more than one answer, so the case proves nothing and is not counted. */
final class Undecided extends RuntimeException {
  private static final long serialVersionUID = 1;

  Undecided(String why) {
    super(why, null, false, false);
  }
}
