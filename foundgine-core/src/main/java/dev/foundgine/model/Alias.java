package dev.foundgine.model;

import org.jspecify.annotations.Nullable;

/**
 * Another name for something.
 *
 * @param weight how strongly, from 1 to 100, the word points at it
 */
public record Alias(String name, @Nullable Integer weight) {}
