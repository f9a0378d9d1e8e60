package dev.foundgine.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.Objects;

/** What the suite knows of its own schema and model. Tenants are numbered from 1. */
final class Bank {
  static final int TENANTS = 4;
  static final int ACCOUNTS = 60;

  /** Of each tenant. Teller n pays from account n, which nobody pays into. */
  static final int TELLERS = 4;

  /** A read, and the only {@code data} that an {@code ok} may have. */
  record Question(int tenant, String intent, String data) {}

  private Bank() {}

  static String resource(String name) throws IOException {
    try (var in = Objects.requireNonNull(Bank.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  static long openingBalance(int tenant) {
    return 1000L * tenant;
  }

  static Question balance(int tenant, int account, long expected) {
    return new Question(
        tenant,
        "{'resource': 'account', 'select': ['balance'], 'where': {'id': %d}}".formatted(account),
        "[{'balance':%d}]".formatted(expected));
  }

  static Question entry(Write write) {
    return new Question(
        write.tenant(),
        "{'resource': 'entry', 'select': ['amount'], 'where': {'ref': '%s'}}"
            .formatted(write.key()),
        "[{'amount':%d}]".formatted(write.amount()));
  }

  /** Those whose answers no write and no fault changes. */
  static List<Question> constants(int tenant) {
    return List.of(
        new Question(
            tenant,
            "{'resource': 'account', 'aggregate': {'total': 'sum(balance)'}}",
            "[{'total':%d}]".formatted(ACCOUNTS * openingBalance(tenant))),
        new Question(
            tenant,
            "{'resource': 'item', 'select': ['id', 'price'], 'orderBy': ['rank desc'], 'limit': 1}",
            "[{'id':%d,'price':7}]".formatted(10 * tenant + 3)),
        new Question(
            tenant, "{'resource': 'note', 'select': ['id']}", "[{'id':%d}]".formatted(tenant)));
  }
}
