package dev.foundgine.postgres.sql;

import dev.foundgine.answer.Refusal;
import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.execution.Table;
import dev.foundgine.graph.Input;
import dev.foundgine.postgres.connection.ReadStatement;
import dev.foundgine.syntax.Digests;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One way to fetch a read in one statement, with a bound on how much can come back. */
public final class Form {
  /** Turns the driver's result into a table; see {@link #table}. */
  interface Decoder {
    Optional<Table> table(RowSet<Row> result, Arguments arguments);
  }

  private final ExecutionIR ir;
  private final Schema schema;
  private final Parameters parameters;
  private final String sql;
  private final ReadStatement statement;
  private final Decoder decoder;
  private final boolean general;

  Form(ReadSql read, ReadStatement written, Decoder decoder, boolean general) {
    this.ir = read.ir;
    this.schema = read.schema;
    this.parameters = read.parameters;
    this.sql = written.sql();
    this.statement =
        Assumptions.stated(written, ir, schema)
            .withOnePlan(written.lookup() || read.root.suitsOnePlan())
            .withKeptPlan(parameters.onePlan().isPresent());
    this.decoder = decoder;
    this.general = general;
  }

  private Form(Form other, ReadStatement statement) {
    this.ir = other.ir;
    this.schema = other.schema;
    this.parameters = other.parameters;
    this.sql = other.sql;
    this.statement = statement;
    this.decoder = other.decoder;
    this.general = other.general;
  }

  /** The quickest form for {@code ir}. */
  public static Form of(ExecutionIR ir, Schema schema) {
    return quickest(new ReadSql(ir, schema, new Parameters()));
  }

  /** The form of the same read that fetches whatever fits in an answer. */
  public Form general() {
    return ArrayForm.of(new ReadSql(ir, schema, new Parameters()));
  }

  /** How its values steer the planner, if that can be told. */
  public Optional<Steering> steering() {
    return Steering.of(ir, schema);
  }

  /**
   * This form, to be planned once for all runs with the same {@link #counts}. Those are written
   * out, or the planner would guess them.
   */
  public Form forOnePlan(Steering steering, Arguments arguments) {
    var read = new ReadSql(ir, schema, new Parameters(new Parameters.OnePlan(steering, arguments)));
    return general ? ArrayForm.of(read) : quickest(read);
  }

  /** The same, for a run that is known to be as quick as a look-up by key, and is sent as one. */
  public Form asLookup() {
    return new Form(this, new ReadStatement(statement.sql(), statement.marker(), true));
  }

  private static Form quickest(ReadSql read) {
    if (read.levels.size() == 1) {
      return RowForm.of(read);
    }
    return ChainForm.suits(read) ? ChainForm.of(read) : ArrayForm.of(read);
  }

  public ReadStatement statement() {
    return statement;
  }

  /**
   * The result; empty if only the {@link #general} form can tell whether it fits.
   *
   * @throws Refusal if it does not fit
   */
  public Optional<Table> table(RowSet<Row> result, Arguments arguments) {
    return decoder.table(result, arguments);
  }

  public Blame blame() {
    return new Blame(ir.plan().decision().places(), Input::path, schema, parameters.texts());
  }

  public Tuple bind(Arguments arguments) {
    return parameters.bind(arguments);
  }

  /** The numbers of rows and bytes that a run's statement is limited to. */
  public List<Long> counts(Arguments arguments) {
    return parameters.counts(arguments);
  }

  public Map<String, Object> describe(Arguments arguments) {
    return parameters.describe(sql, arguments);
  }

  /**
   * Names the first column after the statement. Behind a pooler, a prepared statement's name can
   * come to mean another statement, whose rows must never be taken for these.
   */
  static ReadStatement marked(String before, List<String> columns, String after, boolean lookup) {
    var marker = "f" + Digests.fingerprint(before, String.join(",", columns), after);
    var named = new ArrayList<>(columns.isEmpty() ? List.of("true") : columns);
    named.set(0, named.getFirst() + " AS " + marker);
    return new ReadStatement(before + String.join(", ", named) + after, marker, lookup);
  }
}
