package dev.foundgine.graph;

import java.util.List;

/** A whole request, resolved against the model and typed, but not yet authorized. */
public record OperationGraph(Level root, List<Pick> picks) {}
