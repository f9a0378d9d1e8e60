package dev.foundgine.observation;

/** Hears how each request ended. */
@FunctionalInterface
public interface Observer {
  /**
   * Called once for each request, just before it is answered, on any thread. It must not block. If
   * it throws, that is logged and the answer stands.
   */
  void observe(Observation observation);
}
