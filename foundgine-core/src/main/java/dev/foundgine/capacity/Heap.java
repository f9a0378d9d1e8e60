package dev.foundgine.capacity;

/** The shares of the JVM's largest heap: of each cache, and of each stage of the requests. */
public enum Heap {
  SHAPES(16),
  WRITE_SHAPES(32),
  DOCUMENTS(32),
  INTROSPECTIONS(20),
  TOKENS(24),
  /** Headers that have not ended, and requests that wait behind another on their connection. */
  HEADS(32),
  /** Bodies while they arrive. */
  BODIES(32),
  /** Requests, as parsed, until they are answered. */
  REQUESTS(8),
  /** GraphQL documents while they are parsed. */
  PARSING(16),
  /** Results while they arrive, as the database sends them. Decoded, they take several times it. */
  RESULTS(64),
  /** Answers while they are written. */
  ANSWERS(6),
  /** Answers that their callers have yet to read. These are outside the heap. */
  UNSENT(4);

  public static final long BYTES = Runtime.getRuntime().maxMemory();

  /** The most that a decoded value takes, besides its own text. */
  private static final int BYTES_A_VALUE = 100;

  /** How many values one result may have. */
  public static final long MOST_VALUES = BYTES * 2 / 5 / BYTES_A_VALUE;

  /** A write keeps its request in several forms. */
  private static final int COPIES_OF_A_REQUEST = 6;

  private final int parts;

  Heap(int parts) {
    this.parts = parts;
  }

  /** What a request takes once it is parsed, or more: punctuation inside texts counts too. */
  public static long ofRequest(byte[] json) {
    long values = 0;
    for (byte each : json) {
      values += each == ',' || each == '{' || each == '[' ? 1 : 0;
    }
    return (long) COPIES_OF_A_REQUEST * json.length + BYTES_A_VALUE * values;
  }

  public long bytes() {
    return BYTES / parts;
  }
}
