package dev.foundgine.server.mcp;

import org.jspecify.annotations.Nullable;

/** The JSON-RPC response to one message, which is empty if the message was a notification. */
public final class Reply {
  static final Reply NONE = new Reply(202, new byte[0], null);

  private final int httpStatus;
  private final byte[] json;
  private final @Nullable Integer error;

  Reply(int httpStatus, byte[] json, @Nullable Integer error) {
    this.error = error;
    this.httpStatus = httpStatus;
    this.json = json;
  }

  public int httpStatus() {
    return httpStatus;
  }

  /** The code of its JSON-RPC error, if it is one. */
  @Nullable Integer error() {
    return error;
  }

  /** One line of UTF-8. The array is not copied: do not change it. */
  public byte[] json() {
    return json;
  }
}
