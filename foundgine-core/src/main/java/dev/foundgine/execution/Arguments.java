package dev.foundgine.execution;

import dev.foundgine.answer.Refusal;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Input;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Limits;
import dev.foundgine.model.Member.Vocabulary;
import dev.foundgine.model.Model;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import dev.foundgine.syntax.SyntaxException;
import dev.foundgine.value.ValueReader;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values of one run: the request's, the caller's and the clock's, each converted on demand. */
public final class Arguments {
  private final Model model;
  private final Call call;
  private final List<? extends @Nullable Object> values;
  private final Map<Integer, List<@Nullable Object>> picked;
  private final Page page;
  private List<String> offered = List.of();
  private List<? extends @Nullable Object> written = List.of();

  /**
   * Which rows of the top level are wanted.
   *
   * @param position the plain JSON values of a cursor's position, if it has one
   */
  public record Page(int rows, long offset, List<@Nullable Object> position) {
    public static Page first(int rows) {
      return new Page(rows, 0, List.of());
    }
  }

  public Arguments(Model model, Call call, List<? extends @Nullable Object> values, Page page) {
    this(model, call, values, new HashMap<>(), page);
  }

  private Arguments(
      Model model,
      Call call,
      List<? extends @Nullable Object> values,
      Map<Integer, List<@Nullable Object>> picked,
      Page page) {
    this.model = model;
    this.call = call;
    this.values = values;
    this.picked = picked;
    this.page = page;
  }

  /** The arguments of another read of the same request. */
  public Arguments forPage(Page other) {
    return new Arguments(model, call, values, picked, other);
  }

  /** The same arguments, for a statement that runs in {@code transaction}. */
  public Arguments in(Transaction transaction) {
    var other = new Arguments(model, call.in(transaction), values, picked, page);
    other.offered = offered;
    other.written = written;
    return other;
  }

  public Call call() {
    return call;
  }

  /** The arguments of a read about the candidates that have these names. */
  public Arguments offering(List<String> names) {
    var other = forPage(page);
    other.offered = names;
    return other;
  }

  /** The arguments of a change that stores these values, which are already converted. */
  public Arguments writing(List<? extends @Nullable Object> stored) {
    var other = forPage(page);
    other.written = stored;
    return other;
  }

  public Caller caller() {
    return call.caller();
  }

  public int pageRows() {
    return page.rows();
  }

  public long offset() {
    return page.offset();
  }

  /** When the whole request has to be answered, on {@link System#nanoTime}. */
  public long deadlineNanos() {
    return call.deadlineNanos();
  }

  public void settle(int pick, List<@Nullable Object> identity) {
    picked.put(pick, identity);
  }

  public boolean isSettled(int pick) {
    return picked.containsKey(pick);
  }

  /**
   * The value of {@code param}.
   *
   * @throws Refusal if the request holds a value that its type cannot
   */
  public @Nullable Object valueOf(Expr.Param param) {
    var type = param.type();
    return switch (param.input()) {
      case Input.Given given ->
          convert(type, given.node().fill(values), given.vocabulary(), given.path());
      case Input.GivenList list -> list(type, list);
      case Input.GivenEnd end -> {
        if (!(end.node().fill(values) instanceof List<?> ends)
            || ends.size() != 2
            || ends.getFirst() == null
            || ends.getLast() == null) {
          throw Refusal.invalid(
              "bad_value",
              end.path(),
              "'between' takes a list of two values.",
              "Send [lowest, highest]; for an open end, use gte or lte.");
        }
        yield convert(
            type, end.upper() ? ends.getLast() : ends.getFirst(), Vocabulary.NONE, end.path());
      }
      case Input.RowLimit limit ->
          rowCount(limit.node().fill(values), limit.path(), Limit.TOTAL_ROWS, model.limits());
      case Input.Written(var index) -> written.get(index);
      case Input.Claimed claim ->
          convert(type, call.claims().values().get(claim.name()), Vocabulary.NONE, claim.path());
      case Input.Fixed fixed -> fixed.value();
      case Input.Offered names -> offered;
      case Input.OfCaller attribute -> ofCaller(attribute.name(), type);
      case Input.Clock clock ->
          type.is(Type.Kind.DATE)
              ? LocalDate.ofInstant(call.now(), model.timeZone())
              : call.now().truncatedTo(ChronoUnit.MICROS).atOffset(ZoneOffset.UTC);
      case Input.Position position ->
          convert(type, page.position().get(position.term()), Vocabulary.NONE, position.path());
      case Input.Picked(var pick, var part) -> Objects.requireNonNull(picked.get(pick)).get(part);
    };
  }

  /** Reads a number of rows, which {@code most} bounds. */
  public static int rowCount(@Nullable Object given, String path, Limit most, Limits limits) {
    long rows;
    try {
      rows = given == null ? 0 : (Long) ValueReader.read(Type.LONG, given, ZoneOffset.UTC);
    } catch (SyntaxException e) {
      rows = 0;
    }
    if (rows < 1) {
      throw Refusal.invalid(
          "bad_value",
          path,
          "A limit is a whole number of rows, from 1.",
          "For a count alone, use {\"aggregate\": {\"n\": \"count()\"}}.");
    }
    if (rows > limits.get(most)) {
      throw limits.exceeded(
          most,
          path,
          "The intent asks for more rows",
          "Ask for fewer, and send page.next as 'after' for the rest.");
    }
    return (int) rows;
  }

  private List<Object> list(Type type, Input.GivenList list) {
    var items = Json.asArray(list.node().fill(values));
    var converted = new ArrayList<Object>(items.size());
    requireShort(model, items, list.path());
    for (var item : items) {
      if (item != null
          && !(item instanceof String word
              && !list.words().isEmpty()
              && list.words().contains(Names.normalize(word)))) {
        converted.add(
            Objects.requireNonNull(convert(type.element(), item, list.vocabulary(), list.path())));
      }
    }
    return converted;
  }

  private static void requireShort(Model model, List<?> items, String path) {
    if (items.size() > model.limits().get(Limit.LIST_VALUES)) {
      throw model
          .limits()
          .exceeded(Limit.LIST_VALUES, path, "The list has more values", "Split the request.");
    }
  }

  private @Nullable Object convert(
      Type type, @Nullable Object given, Vocabulary vocabulary, String path) {
    return convert(model, type, given, vocabulary, path);
  }

  /**
   * Converts one plain JSON value of a request.
   *
   * @throws Refusal if {@code type} cannot hold it
   */
  public static @Nullable Object convert(
      Model model, Type type, @Nullable Object given, Vocabulary vocabulary, String path) {
    if (given == null) {
      return null;
    }
    if (type.array() && given instanceof List<?> items) {
      requireShort(model, items, path);
    }
    try {
      var value = ValueReader.read(type, given, model.timeZone());
      if (value instanceof List<?> items) {
        return items.stream()
            .map(
                item ->
                    item instanceof String word ? ValueReader.canonical(vocabulary, word) : item)
            .toList();
      }
      return value instanceof String word ? ValueReader.canonical(vocabulary, word) : value;
    } catch (SyntaxException e) {
      throw Refusal.invalid(
          "bad_value",
          path,
          e.getMessage(),
          vocabulary.values().isEmpty()
              ? "Send " + ValueReader.form(type) + "."
              : "Send one of those values.");
    }
  }

  /** Null for whatever is absent, empty or unconvertible, which makes a rule admit no row. */
  private @Nullable Object ofCaller(String name, Type type) {
    var caller = call.caller();
    var given =
        switch (name) {
          case "id" -> caller.id();
          case "tenant" -> caller.tenant();
          default ->
              caller.attributes().entrySet().stream()
                  .filter(each -> Names.normalize(each.getKey()).equals(name))
                  .map(Map.Entry::getValue)
                  .findFirst()
                  .orElse(null);
        };
    if (given == null
        || (given instanceof String text && text.isBlank())
        || (given instanceof List<?> list
            && (list.isEmpty()
                || list.stream().anyMatch(item -> item == null || "".equals(item))))) {
      return null;
    }
    try {
      return ValueReader.read(type, given, model.timeZone());
    } catch (SyntaxException e) {
      return null;
    }
  }
}
