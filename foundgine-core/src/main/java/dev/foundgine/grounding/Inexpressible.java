package dev.foundgine.grounding;

/** A reading that no intent can say. The message tells the caller why. */
final class Inexpressible extends RuntimeException {
  private static final long serialVersionUID = 1;

  Inexpressible(String message) {
    super(message, null, false, false);
  }
}
