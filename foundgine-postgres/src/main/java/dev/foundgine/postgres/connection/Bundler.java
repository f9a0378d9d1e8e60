package dev.foundgine.postgres.connection;

import io.netty.channel.EventLoop;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.SqlConnection;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.List;

/**
 * Sends calls of one statement that arrive together as a batch. Each still runs on its own, with
 * its own values and snapshot, but PostgreSQL answers them in one packet. If one fails, all do.
 */
final class Bundler {
  /** With many more, the server and the database would take turns instead of working at once. */
  private static final int MOST = 6;

  private final SqlConnection connection;
  private final EventLoop loop;
  private String sql = "";
  private List<Tuple> calls = new ArrayList<>();
  private List<Promise<RowSet<Row>>> answers = new ArrayList<>();

  Bundler(SqlConnection connection, EventLoop loop) {
    this.connection = connection;
    this.loop = loop;
  }

  Future<RowSet<Row>> send(String statement, Tuple parameters) {
    if (!loop.inEventLoop()) {
      return connection.preparedQuery(statement).execute(parameters);
    }
    if (!statement.equals(sql)) {
      flush();
      sql = statement;
    }
    if (calls.isEmpty()) {
      loop.execute(this::flush);
    }
    Promise<RowSet<Row>> answer = Promise.promise();
    calls.add(parameters);
    answers.add(answer);
    if (calls.size() == MOST) {
      flush();
    }
    return answer.future();
  }

  private void flush() {
    if (calls.isEmpty()) {
      return;
    }
    var sent = calls;
    var waiting = answers;
    calls = new ArrayList<>();
    answers = new ArrayList<>();
    connection
        .preparedQuery(sql)
        .executeBatch(sent)
        .onComplete(
            first -> {
              var rows = first;
              for (var answer : waiting) {
                answer.complete(rows);
                rows = rows.next();
              }
            },
            failure -> waiting.forEach(answer -> answer.fail(failure)));
  }
}
