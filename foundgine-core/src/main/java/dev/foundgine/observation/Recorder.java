package dev.foundgine.observation;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Status;
import dev.foundgine.model.Arrival;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Model;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers one request's {@link Observation}. The stages call it in turn, never side by side. */
public sealed class Recorder permits Recording {
  /** For when nobody observes: it does nothing, and reads no clock. */
  public static final Recorder OFF = new Recorder();

  Recorder() {}

  public static Recorder start(
      @Nullable Observer observer,
      Model model,
      Arrival arrival,
      @Nullable Caller caller,
      Operation operation) {
    return observer == null ? OFF : new Recording(observer, model, arrival, caller, operation);
  }

  /** Ends the stage under way, and begins {@code next}. */
  public void stage(Stage next) {}

  public void intent(Map<String, ? extends @Nullable Object> intent) {}

  public void capability(String name) {}

  /** Takes a read's evidence, so that its answer need not be read again. */
  public void evidence(Map<String, ? extends @Nullable Object> evidence) {}

  public void end(Answer answer) {}

  /** Ends a request that a door refused. */
  public void end(Status status, String code) {}
}
