package dev.foundgine.execution;

import dev.foundgine.model.Caller;
import java.util.Optional;

/**
 * The source of truth about who a caller is at this moment. It is asked before every statement, and
 * before an answer is given.
 */
@FunctionalInterface
public interface Authority {

  /** The caller as it stands now; empty if it has been revoked. It must not block. */
  Optional<Caller> current(Caller caller);
}
