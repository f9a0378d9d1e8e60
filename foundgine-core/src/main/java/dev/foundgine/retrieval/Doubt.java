package dev.foundgine.retrieval;

/** Why a pick asks. In lower case, it is an answer's {@code reason}. */
public enum Doubt {
  TIE,
  NEAR_TIE,
  DUPLICATE_NAME,
  DUPLICATE_KEY,
  APPROXIMATE_MATCH
}
