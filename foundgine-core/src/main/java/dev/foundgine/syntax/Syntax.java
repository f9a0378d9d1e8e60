package dev.foundgine.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as it was written, before its names mean anything. */
public sealed interface Syntax {

  /** A {@code String}, {@code BigDecimal}, {@code Boolean} or null. */
  record Literal(@Nullable Object value) implements Syntax {}

  /** Names joined by dots. */
  record Path(List<String> names) implements Syntax {
    @Override
    public String toString() {
      return String.join(".", names);
    }
  }

  /** A function, or an operator under its symbol: {@code +}, {@code in}, {@code ?:}, {@code !}. */
  record Call(String function, List<Syntax> arguments) implements Syntax {}

  /** {@code path.exists(variable, condition)}, or {@code path.all(…)}. */
  record Quantifier(boolean all, Path path, String variable, Syntax condition) implements Syntax {}

  record ListOf(List<Syntax> items) implements Syntax {}
}
