package dev.foundgine.server.identity;

import java.util.concurrent.CompletionStage;

/** A token cannot be judged until its issuer's keys have been fetched. Ask again after that. */
public final class KeysPending extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient CompletionStage<Void> fetch;

  KeysPending(CompletionStage<Void> fetch) {
    super(null, null, false, false);
    this.fetch = fetch;
  }

  /** Completes normally, whether or not the keys arrived. */
  public CompletionStage<Void> fetch() {
    return fetch;
  }
}
