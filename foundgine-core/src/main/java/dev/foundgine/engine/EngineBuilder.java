package dev.foundgine.engine;

import dev.foundgine.command.Command;
import dev.foundgine.execution.Authority;
import dev.foundgine.execution.Provider;
import dev.foundgine.model.Model;
import dev.foundgine.observation.Observer;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Sets up an {@link Engine}. */
public final class EngineBuilder {
  private final Model model;
  private final Provider provider;
  private final List<Command<?>> commands = new ArrayList<>();
  private Clock clock = Clock.systemUTC();
  private Authority authority = Optional::of;
  private boolean explainToEveryRole;
  private @Nullable Observer observer;

  EngineBuilder(Model model, Provider provider) {
    this.model = model;
    this.provider = provider;
  }

  /** Where {@code today()} and {@code now()} come from. The zone is the model's. */
  public EngineBuilder clock(Clock other) {
    this.clock = other;
    return this;
  }

  /**
   * Asked before every statement and answer whether the caller still is who it was. By default it
   * is.
   */
  public EngineBuilder authority(Authority other) {
    this.authority = other;
    return this;
  }

  /** Has {@code other} hear how each request ends. By default nobody does. */
  public EngineBuilder observer(Observer other) {
    this.observer = other;
    return this;
  }

  /** Shows traces, and so SQL, to any role: for a host whose user holds the credentials anyway. */
  public EngineBuilder explainToEveryRole() {
    this.explainToEveryRole = true;
    return this;
  }

  /** Supplies a command that the model declares. */
  public EngineBuilder command(Command<?> command) {
    commands.add(command);
    return this;
  }

  /** Supplies every command that {@link ServiceLoader} finds through {@code plugins}. */
  public EngineBuilder plugins(ClassLoader plugins) {
    ServiceLoader.load(Command.class, plugins).forEach(commands::add);
    return this;
  }

  /**
   * Builds the engine.
   *
   * @throws dev.foundgine.model.ModelException if the model declares a command that has not been
   *     supplied
   */
  public Engine build() {
    return new Pipeline(
        model,
        provider,
        new Pipeline.Settings(
            clock, authority, List.copyOf(commands), explainToEveryRole, observer));
  }
}
