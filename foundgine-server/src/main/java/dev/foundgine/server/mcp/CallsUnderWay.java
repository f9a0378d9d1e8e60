package dev.foundgine.server.mcp;

import dev.foundgine.model.Caller;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** The tool calls that a {@code notifications/cancelled} can still stop. */
final class CallsUnderWay {
  private record Name(Caller caller, Object id) {}

  private final Map<Sinks.One<Boolean>, Name> calls = new ConcurrentHashMap<>();

  /** Runs {@code call}, or drops it for the reply of {@code cancelled}. */
  Mono<Reply> track(Caller caller, Object id, Mono<Reply> call, Supplier<Mono<Reply>> cancelled) {
    var stop = Sinks.<Boolean>one();
    calls.put(stop, new Name(caller, id));
    return Mono.firstWithSignal(call, stop.asMono().flatMap(stopped -> cancelled.get()))
        .doFinally(signal -> calls.remove(stop));
  }

  /** Two clients that share a token may use the same id, and then neither call is stopped. */
  void cancel(Caller caller, @Nullable Object id) {
    var named =
        calls.entrySet().stream()
            .filter(
                call -> call.getValue().id().equals(id) && call.getValue().caller().equals(caller))
            .toList();
    if (named.size() == 1) {
      named.getFirst().getKey().tryEmitValue(true);
    }
  }
}
