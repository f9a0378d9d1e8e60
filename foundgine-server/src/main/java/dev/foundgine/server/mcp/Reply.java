package dev.foundgine.server.mcp;

/** The JSON-RPC response to one message, which is empty if the message was a notification. */
public final class Reply {
  static final Reply NONE = new Reply(202, new byte[0]);

  private final int httpStatus;
  private final byte[] json;

  Reply(int httpStatus, byte[] json) {
    this.httpStatus = httpStatus;
    this.json = json;
  }

  public int httpStatus() {
    return httpStatus;
  }

  /** One line of UTF-8. The array is not copied: do not change it. */
  public byte[] json() {
    return json;
  }
}
