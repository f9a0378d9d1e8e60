package dev.foundgine.server.identity;

import com.nimbusds.jose.jwk.JWKSet;
import dev.foundgine.answer.Refusal;
import io.github.bucket4j.Bucket;
import java.io.IOException;
import java.text.ParseException;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An issuer's keys, kept fresh. No method blocks: a fetch has a thread of its own. */
final class IssuerKeys {
  private static final Logger LOG = LoggerFactory.getLogger(IssuerKeys.class);

  private static final long REFRESH_AFTER = Duration.ofMinutes(1).toMillis();
  private static final long TRUSTED_FOR = Duration.ofMinutes(5).toMillis();
  private static final long TRUSTED_IN_AN_OUTAGE_FOR = Duration.ofHours(1).toMillis();
  private static final long LONGEST_FETCH_SECONDS = 10;

  /** The outcome of one fetch. */
  record Held(JWKSet keys, long sinceMillis) {}

  private final KeySource source;
  private final Clock clock;

  /** Anyone can send a token with an unknown key, and must not reach the issuer through us. */
  private final Bucket fetches =
      Bucket.builder()
          .addLimit(limit -> limit.capacity(5).refillGreedy(1, Duration.ofSeconds(5)))
          .build();

  private volatile @Nullable Held held;
  private volatile boolean outage;
  private CompletableFuture<Void> fetch = CompletableFuture.completedFuture(null);

  IssuerKeys(KeySource source, Clock clock) {
    this.source = source;
    this.clock = clock;
  }

  KeySource source() {
    return source;
  }

  /**
   * The keys to trust now.
   *
   * @throws KeysPending if there are none yet, and the request {@code mayWait}
   * @throws Refusal if there are none
   */
  Held current(boolean mayWait) {
    var known = held;
    long age = known == null ? Long.MAX_VALUE : clock.millis() - known.sinceMillis();
    var refresh =
        age > REFRESH_AFTER && mayWait ? refresh() : Optional.<CompletionStage<Void>>empty();
    if (known != null && age <= (outage ? TRUSTED_IN_AN_OUTAGE_FOR : TRUSTED_FOR)) {
      return known;
    }
    if (refresh.isPresent()) {
      throw new KeysPending(refresh.get());
    }
    throw Refusal.unavailable(
        "keys_unavailable",
        "The token cannot be checked without its issuer's keys.",
        "Try again; the server's log has the cause.");
  }

  /** The fetch under way, or a new one, unless there have been too many of late. */
  synchronized Optional<CompletionStage<Void>> refresh() {
    if (fetch.isDone()) {
      if (!fetches.tryConsume(1)) {
        return Optional.empty();
      }
      var loading = new CompletableFuture<JWKSet>();
      fetch = loading.orTimeout(LONGEST_FETCH_SECONDS, TimeUnit.SECONDS).handle(this::settle);
      Thread.startVirtualThread(
          () -> {
            try {
              loading.complete(source.load());
            } catch (IOException | ParseException | RuntimeException e) {
              loading.completeExceptionally(e);
            }
          });
    }
    return Optional.of(fetch);
  }

  private @Nullable Void settle(JWKSet keys, @Nullable Throwable failure) {
    if (failure == null) {
      held = new Held(keys, clock.millis());
    } else if (!outage) {
      LOG.warn("Cannot read the keys of {}: {}", source.issuer(), failure.toString());
    }
    outage = failure != null;
    return null;
  }
}
