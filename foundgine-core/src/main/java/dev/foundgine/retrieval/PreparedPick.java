package dev.foundgine.retrieval;

import dev.foundgine.execution.PreparedRead;
import dev.foundgine.graph.Pick;
import java.util.List;

/** A pick, with the compiled read of each of its retrievals. */
public record PreparedPick(Pick pick, List<PreparedRead> retrievals) {}
