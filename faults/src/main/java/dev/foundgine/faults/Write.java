package dev.foundgine.faults;

/** One request to write. It adds one entry, whose {@code ref} is its idempotency key. */
sealed interface Write {
  String key();

  int tenant();

  int amount();

  String intent();

  record Create(String key, int tenant, int amount) implements Write {
    @Override
    public String intent() {
      return "{%s, 'idempotencyKey': '%s'}".formatted(entry(this), key);
    }
  }

  record Transfer(String key, int tenant, int amount, int from, int to) implements Write {
    @Override
    public String intent() {
      return "{'operation': 'batch', 'steps': [{'name': 'paid', %s}, {%s}, {%s}], 'idempotencyKey': '%s'}"
          .formatted(add(from, -amount), add(to, amount), entry(this), key);
    }

    private static String add(int account, int amount) {
      return "'operation': 'update', 'resource': 'account', 'where': {'id': %d}, 'set': {'balance': {'add': %d}}"
          .formatted(account, amount);
    }
  }

  private static String entry(Write write) {
    return "'operation': 'create', 'resource': 'entry', 'values': {'ref': '%s', 'amount': %d}"
        .formatted(write.key(), write.amount());
  }
}
