package dev.foundgine.graph;

/** One term of an order. Nulls come last in either direction. */
public record Sort(Expr value, boolean descending) {}
