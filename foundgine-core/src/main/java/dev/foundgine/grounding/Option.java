package dev.foundgine.grounding;

/** One reading of some words, and where it leaves off. */
record Option<T>(T value, Cursor at) {}
