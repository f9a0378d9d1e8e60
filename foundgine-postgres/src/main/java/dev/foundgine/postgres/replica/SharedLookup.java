package dev.foundgine.postgres.replica;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives each caller the result of a look-up that began after it asked. One runs at a time, and all
 * who ask meanwhile share the next.
 */
final class SharedLookup<T> {
  private final Supplier<Future<T>> lookUp;
  private @Nullable Promise<T> next;
  private boolean running;

  SharedLookup(Supplier<Future<T>> lookUp) {
    this.lookUp = lookUp;
  }

  Future<T> fresh() {
    Promise<T> result;
    synchronized (this) {
      if (running) {
        next = next == null ? Promise.promise() : next;
        return next.future();
      }
      running = true;
      result = Promise.promise();
    }
    run(result);
    return result.future();
  }

  private void run(Promise<T> result) {
    lookUp
        .get()
        .onComplete(
            outcome -> {
              Promise<T> waiting;
              synchronized (this) {
                waiting = next;
                next = null;
                running = waiting != null;
              }
              if (waiting != null) {
                run(waiting);
              }
              result.handle(outcome);
            });
  }
}
