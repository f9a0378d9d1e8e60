package dev.foundgine.execution;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;

/** A database, as the engine sees it. */
public interface Provider {

  /** What the evidence calls it. */
  String name();

  /** Called once for each shape of request. */
  Statement compile(ExecutionIR ir);

  CompletionStage<Boolean> isReady();

  default List<PoolLoad> pools() {
    return List.of();
  }

  /** Begins a write's transaction. It blocks, so it is called on a virtual thread. */
  Transaction begin(Call call);

  /** Changes whenever {@link #foreignKeys} or {@link #isUnique} may have. */
  default int schemaEdition() {
    return 0;
  }

  /** The references from {@code entity} to other entities that the database itself knows of. */
  List<Member.Join> foreignKeys(Entity entity);

  /** Whether the database keeps two rows of one tenant from agreeing in all of {@code fields}. */
  boolean isUnique(Entity entity, Set<Member.Stored> fields);

  /**
   * Whether one statement can do a change with its tests: it reaches at most one existing row, and
   * its outputs are what a read right after it would find, unless its table says otherwise.
   */
  default boolean canChangeDirectly(ExecutionIR ir) {
    return false;
  }

  /** One compiled read or change, which holds no caller and no value. */
  interface Statement {

    /**
     * Returns up to one row more than {@link Arguments#pageRows}, or fails with a {@code Refusal}.
     * A change returns its own rows. It has to call {@link Permit#require} first.
     */
    CompletionStage<Table> run(Permit permit, Arguments arguments);

    /** The command that {@link #run} sends, for a trace. */
    Map<String, Object> describe(Arguments arguments);
  }
}
