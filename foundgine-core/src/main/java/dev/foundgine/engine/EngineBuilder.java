package dev.foundgine.engine;

import dev.foundgine.execution.Authority;
import dev.foundgine.execution.Gate;
import dev.foundgine.execution.Provider;
import dev.foundgine.model.Model;
import java.time.Clock;
import java.util.Optional;

/** Sets up an {@link Engine}. */
public final class EngineBuilder {
  private final Model model;
  private final Provider provider;
  private Clock clock = Clock.systemUTC();
  private Authority authority = Optional::of;
  private boolean explainToEveryRole;

  EngineBuilder(Model model, Provider provider) {
    this.model = model;
    this.provider = provider;
  }

  /** Where {@code today()} and {@code now()} come from. The zone is the model's. */
  public EngineBuilder clock(Clock other) {
    this.clock = other;
    return this;
  }

  /** Asked before every statement whether the caller still is who it was. By default it is. */
  public EngineBuilder authority(Authority other) {
    this.authority = other;
    return this;
  }

  /** Shows traces, and so SQL, to any role: for a host whose user holds the credentials anyway. */
  public EngineBuilder explainToEveryRole() {
    this.explainToEveryRole = true;
    return this;
  }

  public Engine build() {
    return new Pipeline(model, provider, clock, new Gate(model, authority), explainToEveryRole);
  }
}
