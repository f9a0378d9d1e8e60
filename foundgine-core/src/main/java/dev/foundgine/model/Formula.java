package dev.foundgine.model;

import dev.foundgine.syntax.Syntax;

/** An expression in a model file. */
public record Formula(String text, Syntax syntax, Location at) {}
