package dev.foundgine.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.embedded.EmbeddedDatabase;
import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The audit can fail: each case tampers with honest tables behind the ledger's back. */
class LedgerTest {
  private static final Ledger LEDGER = new Ledger();
  private static String url;

  @BeforeAll
  static void write() throws IOException {
    LEDGER.acknowledge(new Write.Create("created", 1, 5));
    LEDGER.acknowledge(new Write.Transfer("moved", 2, 30, 1, 9));
    LEDGER.abandon(new Write.Create("unsure", 1, 8));
    url =
        EmbeddedDatabase.shared()
            .createDatabase(
                Bank.resource("schema.sql")
                    + """
                    INSERT INTO entries (tenant, ref, amount)
                      VALUES ('t1', 'created', 5), ('t2', 'moved', 30), ('t1', 'unsure', 8);
                    UPDATE accounts SET balance = 1970 WHERE tenant = 't2' AND id = 1;
                    UPDATE accounts SET balance = 2030 WHERE tenant = 't2' AND id = 9;
                    """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT 1                                                       | 0 | 0 | 0 | 0
          DELETE FROM entries WHERE ref = 'unsure'                       | 0 | 0 | 0 | 0
          DELETE FROM entries WHERE ref = 'created'                      | 1 | 0 | 0 | 0
          INSERT INTO entries VALUES (9, 't2', 'moved', 30)              | 0 | 1 | 0 | 0
          INSERT INTO entries VALUES (9, 't1', 'unsure', 8)              | 0 | 1 | 0 | 0
          INSERT INTO entries VALUES (9, 't1', 'unsent', 8)              | 0 | 0 | 1 | 0
          UPDATE entries SET tenant = 't3' WHERE amount = 5              | 1 | 0 | 1 | 0
          UPDATE accounts SET balance = 2000 WHERE balance = 2030        | 0 | 0 | 0 | 1
          UPDATE accounts SET balance = 2 * balance - 2000 WHERE balance IN (1970, 2030) | 0 | 0 | 0 | 2
          """)
  void findsWhatWasDoneBehindItsBack(String sql, int lost, int doubled, int strays, int balances)
      throws SQLException {
    try (var database = EmbeddedDatabase.shared().connect(url)) {
      database.createStatement().execute("BEGIN; " + sql);

      assertThat(LEDGER.audit(database))
          .isEqualTo(new Ledger.Audit(lost, doubled, strays, balances));
    }
  }
}
