package dev.foundgine.write;

import dev.foundgine.model.Caller;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** A guess at which idempotency keys this server has been sent before. Only speed hangs on it. */
final class RecentKeys {
  private final AtomicIntegerArray hashes = new AtomicIntegerArray(1 << 16);

  /** Notes the key, and says whether it seems to have been noted already. */
  boolean see(Caller caller, String key) {
    int hash = Objects.hash(caller.tenant(), caller.id(), key);
    return hashes.getAndSet(Math.floorMod(hash, hashes.length()), hash) == hash;
  }
}
