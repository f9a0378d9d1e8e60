package dev.foundgine.model;

/** The keys under a model's {@code limits}, with their defaults. */
public enum Limit {
  REQUEST_BYTES("requestBytes", 1 << 20),
  DEFAULT_ROWS("defaultRows", 100),
  MAX_ROWS("maxRows", 1_000),
  DEPTH("depth", 8),
  TOTAL_ROWS("totalRows", 50_000),
  FILTER_NODES("filterNodes", 500),
  ANSWER_BYTES("answerBytes", 16 << 20),
  LIST_VALUES("listValues", 10_000),
  PICKS("picks", 8),
  CANDIDATES("candidates", 10),
  /** In milliseconds. */
  TIMEOUT("timeout", 10_000),
  /** Zero is no limit. */
  REQUESTS_PER_SECOND("requestsPerSecond", 0),
  CONCURRENT_REQUESTS("concurrentRequests", 256),
  MCP_CHARACTERS("mcpCharacters", 40_000),
  WRITE_ROWS("writeRows", 1_000),
  BATCH_STEPS("batchSteps", 100),
  IDEMPOTENCY_KEY_BYTES("idempotencyKeyBytes", 255);

  private final String key;
  private final int defaultValue;

  Limit(String key, int defaultValue) {
    this.key = key;
    this.defaultValue = defaultValue;
  }

  /** The name in a model file, and the {@code code} of the answer when the limit is passed. */
  public String key() {
    return key;
  }

  public int defaultValue() {
    return defaultValue;
  }
}
