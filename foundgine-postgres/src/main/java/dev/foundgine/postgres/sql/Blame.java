package dev.foundgine.postgres.sql;

import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.execution.Arguments;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Fallibility;
import dev.foundgine.graph.Input;
import dev.foundgine.graph.Places;
import dev.foundgine.model.Type;
import dev.foundgine.postgres.catalog.Column;
import dev.foundgine.postgres.catalog.ColumnTypes;
import dev.foundgine.postgres.connection.ReadStatement;
import dev.foundgine.syntax.Names;
import dev.foundgine.value.ValueReader;
import io.vertx.core.Future;
import io.vertx.pgclient.PgException;
import io.vertx.sqlclient.Tuple;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Finds the part of a request that made its statement fail. The database's message may quote a
 * hidden row, so it is never read: each doubtful value is tried again alone, without any table.
 */
public final class Blame {
  /** Runs a statement outside the transaction that has failed, if there was one. */
  public interface Sender {
    Future<?> send(ReadStatement statement, Tuple parameters);
  }

  private final Places places;
  private final Function<Input, String> paths;
  private final Schema schema;
  private final List<Parameters.Text> texts;

  Blame(Places places, Function<Input, String> paths, Schema schema, List<Parameters.Text> texts) {
    this.paths = paths;
    this.places = places;
    this.schema = schema;
    this.texts = texts;
  }

  /** Some types refuse a value under the code of a fault in SQL, which would have a place. */
  public static boolean refusesAValue(PgException failure) {
    var state = String.valueOf(failure.getSqlState());
    return state.startsWith("22")
        || (failure.getPosition() == null
            && failure.getWhere() == null
            && (Set.of("42601", "42622").contains(state)
                || "hstore_io.c".equals(failure.getFile())));
  }

  /** Whether a character is one that the database's encoding, or jsonb, lacks. */
  public static boolean isUntranslatable(PgException failure) {
    return "22P05".equals(failure.getSqlState());
  }

  /** A refusal with a path; or {@code general}, if no part of the request is to blame. */
  public Future<Refusal> place(
      PgException failure, Refusal general, Arguments arguments, Sender sender) {
    if (general.problem().code().equals("wrong_type")) {
      return Future.succeededFuture(at(this::isCollated, general));
    }
    if (!refusesAValue(failure)) {
      return Future.succeededFuture(general);
    }
    boolean untranslatable = isUntranslatable(failure);
    boolean ofEncoding = untranslatable && !schema.catalog().isUtf8();
    var doubtful =
        texts.stream().filter(text -> (ofEncoding || text.isParsed()) && !pathOf(text).isEmpty());
    Predicate<Expr> failing = untranslatable ? this::canFailToConvert : Fallibility::isFallible;
    return firstRefused(doubtful.iterator(), arguments, sender)
        .map(
            refused ->
                refused
                    .map(text -> ofEncoding ? untranslatable(text) : malformed(text))
                    .orElseGet(() -> at(failing, general)));
  }

  private static Future<Optional<Parameters.Text>> firstRefused(
      Iterator<Parameters.Text> rest, Arguments arguments, Sender sender) {
    if (!rest.hasNext()) {
      return Future.succeededFuture(Optional.empty());
    }
    var text = rest.next();
    var alone = new Parameters();
    var value = text.as() == null ? alone.of(text.param()) : alone.of(text.param(), text.as());
    return sender
        .send(
            Form.marked("SELECT ", List.of("num_nulls(" + value + ")"), "", true),
            alone.bind(arguments))
        .compose(
            accepted -> firstRefused(rest, arguments, sender),
            failure ->
                Future.succeededFuture(
                    failure instanceof PgException refused && refusesAValue(refused)
                        ? Optional.of(text)
                        : Optional.empty()));
  }

  private Refusal at(Predicate<Expr> failing, Refusal general) {
    var paths = places.of(failing);
    var problem = general.problem();
    if (paths.isEmpty() || general.status() != Status.INVALID) {
      return general;
    }
    return Refusal.invalid(
        problem.code(),
        paths.getFirst(),
        problem.message()
            + (paths.size() > 1 ? " It is at one of: " + Names.list(paths) + "." : ""),
        problem.hint());
  }

  private boolean canFailToConvert(Expr node) {
    return node instanceof Expr.Column column && schema.canFailToConvert(column);
  }

  private boolean isCollated(Expr node) {
    return node instanceof Expr.Column column && schema.column(column).collation() != null;
  }

  /** Empty for a value that is not the request's, such as a rule's. */
  private String pathOf(Parameters.Text text) {
    var own = paths.apply(text.param().input());
    return own.isEmpty() ? places.of(text.param()::equals).stream().findFirst().orElse("") : own;
  }

  private Refusal untranslatable(Parameters.Text text) {
    return Refusal.invalid(
        "bad_value",
        pathOf(text),
        "This value has a character that the database's encoding, %s, lacks."
            .formatted(schema.catalog().encoding()),
        "Send it without that character, which no row can hold.");
  }

  private Refusal malformed(Parameters.Text text) {
    return Refusal.invalid(
        "bad_value",
        pathOf(text),
        "This value is out of range, or is not in the form that its field takes.",
        "Send " + (text.as() == null ? form(text.param().type()) : form(text.as())) + ".");
  }

  private static String form(Type type) {
    return type.kind() == Type.Kind.JSON
        ? "JSON without a NUL character, half a surrogate pair or a number of over 131,072 digits"
        : ValueReader.form(type) + ", of under 178 million years";
  }

  private static String form(Column column) {
    if (column.bound() != null) {
      return "a range as in an answer, with its lower end first; to filter by a value within it, use 'contains'";
    }
    var natural = ColumnTypes.natural(column).element();
    if (!natural.is(Type.Kind.TEXT)) {
      return ValueReader.form(natural);
    }
    return switch (column.type()) {
      case "inet", "cidr" -> "an address or a network, such as 10.0.0.1 or 10.0.0.0/8";
      case "macaddr", "macaddr8" -> "an address such as 08:00:2b:01:02:03";
      case "timetz" -> "a time with its offset, such as 09:30:00+02";
      case "ltree" -> "labels with dots between them, such as top.middle.leaf";
      case "bit", "varbit" -> "binary digits, such as 0110";
      default -> "a value written as this field's are in an answer";
    };
  }
}
