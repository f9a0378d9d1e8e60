package dev.foundgine.execution;

import java.util.Map;
import java.util.concurrent.CompletionStage;

/** A database, as the engine sees it. */
public interface Provider {

  /** What the evidence calls it. */
  String name();

  /** Called once for each shape of request. */
  Statement compile(ExecutionIR ir);

  CompletionStage<Boolean> isReady();

  /** One compiled read, which holds no caller and no value. */
  interface Statement {

    /**
     * Returns up to one row more than {@link Arguments#pageRows}, or fails with a {@code Refusal}.
     * It has to call {@link Permit#require} first.
     */
    CompletionStage<Table> run(Permit permit, Arguments arguments);

    /** The command that {@link #run} sends, for a trace. */
    Map<String, Object> describe(Arguments arguments);
  }
}
