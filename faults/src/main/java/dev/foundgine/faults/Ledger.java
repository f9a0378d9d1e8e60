package dev.foundgine.faults;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What callers were told, kept outside the server and the database, to hold the tables against. */
final class Ledger {
  private final Map<String, Write> acknowledged = new ConcurrentHashMap<>();

  /** Creates whose caller gave up without an answer. Each may have happened, but only once. */
  private final Map<String, Write> abandoned = new ConcurrentHashMap<>();

  /**
   * How the tables differ from the ledger.
   *
   * @param strays entries that nobody sent, or not so
   * @param wrongBalances accounts that hold other than the acknowledged transfers leave
   */
  record Audit(int lost, int doubled, int strays, int wrongBalances) {
    static final Audit CLEAN = new Audit(0, 0, 0, 0);
  }

  void acknowledge(Write write) {
    acknowledged.put(write.key(), write);
  }

  void abandon(Write.Create write) {
    abandoned.put(write.key(), write);
  }

  int acknowledged() {
    return acknowledged.size();
  }

  int abandoned() {
    return abandoned.size();
  }

  /** Reads the tables directly. Nothing may be writing. */
  Audit audit(Connection database) throws SQLException {
    var copies = new HashMap<String, Integer>();
    int strays = 0;
    try (var statement = database.createStatement();
        var rows = statement.executeQuery("SELECT ref, tenant, amount FROM entries")) {
      while (rows.next()) {
        var key = rows.getString(1);
        var sent = acknowledged.getOrDefault(key, abandoned.get(key));
        if (sent != null
            && rows.getString(2).equals("t" + sent.tenant())
            && rows.getInt(3) == sent.amount()) {
          copies.merge(key, 1, Integer::sum);
        } else {
          strays++;
        }
      }
    }
    return new Audit(
        (int) acknowledged.keySet().stream().filter(key -> !copies.containsKey(key)).count(),
        (int) copies.values().stream().filter(count -> count > 1).count(),
        strays,
        wrongBalances(database));
  }

  private int wrongBalances(Connection database) throws SQLException {
    var moved = new long[Bank.TENANTS + 1][Bank.ACCOUNTS + 1];
    for (var write : acknowledged.values()) {
      if (write instanceof Write.Transfer transfer) {
        moved[transfer.tenant()][transfer.from()] -= transfer.amount();
        moved[transfer.tenant()][transfer.to()] += transfer.amount();
      }
    }
    int right = 0;
    try (var statement = database.createStatement();
        var rows =
            statement.executeQuery("SELECT substr(tenant, 2)::int, id, balance FROM accounts")) {
      while (rows.next()) {
        int tenant = rows.getInt(1);
        if (rows.getLong(3) == Bank.openingBalance(tenant) + moved[tenant][rows.getInt(2)]) {
          right++;
        }
      }
    }
    return Bank.TENANTS * Bank.ACCOUNTS - right;
  }
}
