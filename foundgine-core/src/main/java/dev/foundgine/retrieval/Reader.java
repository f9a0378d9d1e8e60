package dev.foundgine.retrieval;

import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.PreparedRead;
import dev.foundgine.execution.Table;
import java.util.concurrent.CompletionStage;

/** Runs an authorized read for the caller of one request, through the gate. */
public interface Reader {
  CompletionStage<Table> read(PreparedRead read, Arguments arguments);
}
