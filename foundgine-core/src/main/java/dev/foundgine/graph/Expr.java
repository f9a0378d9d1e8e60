package dev.foundgine.graph;

import dev.foundgine.model.Member;
import dev.foundgine.model.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A typed expression over {@link Source}s, which knows nothing of SQL. */
public sealed interface Expr {

  /** A condition, unless the node says otherwise. */
  default Type type() {
    return Type.BOOL;
  }

  record Column(Source source, Member.Stored field) implements Expr {
    @Override
    public Type type() {
      return field.type();
    }
  }

  record Param(Input input, Type type) implements Expr {}

  /** Null, a boolean, or one of the engine's own keywords. Never a caller's text. */
  record Constant(@Nullable Object value, Type type) implements Expr {}

  record Apply(Operator operator, List<Expr> operands, Type type) implements Expr {}

  /** A group's key or aggregate, or a window's column. */
  record Ref(String name, Type type) implements Expr {}

  /** Whether a joined source has a row; {@code marker} is a field that a matched row always has. */
  record Present(Source source, Member.Stored marker) implements Expr {}

  record Exists(Scan scan) implements Expr {}

  /** An aggregate over the rows of a scan that is linked to the current row. */
  record Subquery(Scan scan, Expr aggregate) implements Expr {
    @Override
    public Type type() {
      return aggregate.type();
    }
  }

  /** A value that needs to-one joins of its own. */
  record Lookup(List<Scan> joins, Expr value) implements Expr {
    @Override
    public Type type() {
      return value.type();
    }
  }

  /** The condition under which the source {@code to} belongs to the row that it is reached from. */
  record Link(Source to, Expr condition) implements Expr {}

  /** A use of a member, which {@code body} spells out. Authorization checks each. */
  record Mention(Source source, Member member, String path, Expr body) implements Expr {
    @Override
    public Type type() {
      return body.type();
    }
  }

  /** A caller's own condition on a list inside a member, whose grant covers neither of them. */
  record Requested(Source list, String path, Expr body) implements Expr {}

  /** The row is the one that a pick settles on. Authorization turns it into comparisons. */
  record Chosen(Source source, int pick) implements Expr {}

  /** A condition that the policy put there, which sees all of the tenant's rows and fields. */
  record Rule(Source source, Purpose purpose, Expr body) implements Expr {
    public enum Purpose {
      /** The row is of the caller's tenant. */
      TENANT,
      /** The row is of the same tenant as the row that it is reached from. */
      SAME_TENANT,
      /** A grant's {@code where}. */
      WHERE,
      /** A grant's {@code via}. */
      VIA,
      /** A field's {@code when}. */
      WHEN,
      /** The row has the identity of the one that a pick settled on. */
      PICKED,
      /** The row has the value that the request claims. */
      CLAIM,
      /**
       * A test of a written row: its grant's {@code where}, a reference, or the need of approval.
       */
      CHECK,
      /** Not a condition, but a value that the server sets. */
      SET
    }

    @Override
    public Type type() {
      return body.type();
    }
  }

  /** A member's value where {@code rule} holds, and null elsewhere. */
  record Masked(Source source, Member member, Expr rule, Expr value) implements Expr {
    @Override
    public Type type() {
      return value.type();
    }
  }

  /** A named expression: a column of a result. */
  record Named(String name, Expr value) {}

  static Expr test(Operator operator, Expr... operands) {
    return new Apply(operator, List.of(operands), Type.BOOL);
  }
}
