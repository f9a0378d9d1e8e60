package dev.foundgine.graph;

/** What a {@link Level} reads from. */
public sealed interface Rows permits Scan, Groups {}
