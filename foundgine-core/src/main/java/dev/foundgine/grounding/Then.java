package dev.foundgine.grounding;

/** What to do with a part of a phrase once it is read. A rule calls it once for each reading. */
@FunctionalInterface
interface Then<T> {
  void accept(T value, Cursor at);
}
