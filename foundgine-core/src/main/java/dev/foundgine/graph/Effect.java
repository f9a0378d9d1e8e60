package dev.foundgine.graph;

import dev.foundgine.model.Member;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What is done with the rows of a graph's top level. */
public sealed interface Effect {

  /** They are returned to the caller. */
  record Read() implements Effect {}

  /** A write's own rows are tested against its rules. Only the engine sees the verdicts. */
  record Inspect() implements Effect {}

  /**
   * They are changed, and their identities and outputs are returned.
   *
   * @param bulk for many rows' own values at once, an array for each of the {@link Expr.Ref}s v0,
   *     v1, …
   * @param cascade the paths along which the database may carry the change on
   */
  record Change(
      Operation operation,
      List<Assignment> assignments,
      List<Expr.Param> bulk,
      Set<List<Member.Join>> cascade)
      implements Effect {}

  enum Operation {
    CREATE,
    UPDATE,
    DELETE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  record Assignment(Member.Stored field, Expr value) {}
}
