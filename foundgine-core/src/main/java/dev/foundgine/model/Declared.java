package dev.foundgine.model;

/** A named part of a model. */
public interface Declared {
  Declaration declaration();

  default String name() {
    return declaration().name();
  }

  default Location at() {
    return declaration().at();
  }
}
