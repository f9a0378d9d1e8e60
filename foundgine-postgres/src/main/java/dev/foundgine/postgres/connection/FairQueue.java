package dev.foundgine.postgres.connection;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Who gets a pool's next connection: the actor that has the fewest, and of its borrowers the first.
 * The last connections are kept for actors that have few. The pool's lock guards it.
 */
final class FairQueue<B> {
  /** A queue that moves more quickly than this is only a burst. */
  private static final long BURST_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /** One actor's connections, and its borrowers with the times at which they came. */
  final class Share {
    private final Object actor;
    private final LinkedHashMap<B, Long> waiting = new LinkedHashMap<>(2);
    private int held;
    private long hasNoneSince;
    private long usualHold;

    private Share(Object actor, long now) {
      this.actor = actor;
      this.hasNoneSince = now;
    }

    B first() {
      return waiting.keySet().iterator().next();
    }

    Object actor() {
      return actor;
    }

    private long longestWait(long now) {
      return now - waiting.values().iterator().next();
    }
  }

  private final int size;
  private final int kept;
  private final Map<Object, Share> shares = new HashMap<>();

  /** Those that wait and have no connection, in their turn; and those that wait and have some. */
  private final LinkedHashSet<Share> unserved = new LinkedHashSet<>();

  private final LinkedHashSet<Share> served = new LinkedHashSet<>();
  private long usualHold;

  FairQueue(int size) {
    this.size = size;
    this.kept = size == 1 ? 0 : Math.max(1, size / 8);
  }

  void add(Object actor, B borrower, long now) {
    var share = shares.computeIfAbsent(actor, first -> new Share(actor, now));
    share.waiting.put(borrower, now);
    file(share);
  }

  void remove(Object actor, B borrower) {
    var share = shares.get(actor);
    if (share != null && share.waiting.remove(borrower) != null) {
      file(share);
    }
  }

  /** About how long one more borrower of {@code actor} would wait. */
  long expectedWait(Object actor, long now) {
    var own = shares.get(actor);
    if (own != null && own.held > 0) {
      return own.waiting.isEmpty()
          ? 0
          : unlessBurst(own.longestWait(now), own.waiting.size() * own.usualHold / own.held);
    }
    if (unserved.isEmpty()) {
      return 0;
    }
    // Each actor that has none gets one in a round, however long the others' backlogs are.
    long round = unserved.size() * usualHold / size;
    return own == null
        ? unlessBurst(now - unserved.getFirst().hasNoneSince, round)
        : unlessBurst(own.longestWait(now), (own.waiting.size() + 1) * round);
  }

  private static long unlessBurst(long waited, long foreseen) {
    return waited < BURST_NANOS ? 0 : Math.max(waited, foreseen);
  }

  /** Whose turn it is, if anyone's, while {@code free} of {@code usable} connections are free. */
  @Nullable Share next(int free, int usable) {
    if (!unserved.isEmpty()) {
      return unserved.getFirst();
    }
    Share least = null;
    for (var share : served) {
      least = least == null || share.held < least.held ? share : least;
    }
    // The more that an actor has, the more it leaves: at least one, and at most all that are kept.
    return least != null && (free > kept || (free > 1 && least.held < usable / 2)) ? least : null;
  }

  /** Takes the share's first borrower, which now has a connection. */
  B lend(Share share) {
    var borrower = share.first();
    share.waiting.remove(borrower);
    share.held++;
    file(share);
    return borrower;
  }

  void returned(Share share, long heldNanos, long now) {
    share.held--;
    share.hasNoneSince = now;
    share.usualHold = blend(share.usualHold, heldNanos);
    usualHold = blend(usualHold, heldNanos);
    file(share);
  }

  private static long blend(long usual, long latest) {
    return usual == 0 ? latest : usual + (latest - usual) / 8;
  }

  int size() {
    return shares.values().stream().mapToInt(share -> share.waiting.size()).sum();
  }

  boolean isEmpty() {
    return unserved.isEmpty() && served.isEmpty();
  }

  List<B> clear() {
    var all = List.copyOf(shares.values());
    var borrowers = all.stream().flatMap(share -> share.waiting.keySet().stream()).toList();
    for (var share : all) {
      share.waiting.clear();
      file(share);
    }
    return borrowers;
  }

  private void file(Share share) {
    if (share.waiting.isEmpty()) {
      served.remove(share);
      unserved.remove(share);
      if (share.held == 0) {
        shares.remove(share.actor);
      }
    } else {
      (share.held == 0 ? served : unserved).remove(share);
      (share.held == 0 ? unserved : served).add(share);
    }
  }
}
