package dev.foundgine.postgres.oracle;

import dev.foundgine.postgres.oracle.Table.Link;
import dev.foundgine.postgres.oracle.Table.Named;
import dev.foundgine.syntax.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Random well-typed expressions about a row of one table. */
final class ExpressionGenerator {
  /** A dotted path, and the sort of the field at its end. */
  record FieldPath(String path, Sort sort) {}

  /** A row that an expression can name: its own, a variable's, or one on an aggregate's path. */
  private record Place(String prefix, Table table) {}

  private static final List<Sort> COMPUTABLE =
      List.of(Sort.LONG, Sort.LONG, Sort.DECIMAL, Sort.TEXT, Sort.DATE);

  private final Dice dice;
  private final BiPredicate<Table, String> usable;
  private final List<Place> places;

  /** Mentions only the members that are {@code usable}. */
  ExpressionGenerator(Dice dice, Table table, BiPredicate<Table, String> usable) {
    this(dice, usable, List.of(new Place("", table)));
  }

  private ExpressionGenerator(Dice dice, BiPredicate<Table, String> usable, List<Place> places) {
    this.dice = dice;
    this.usable = usable;
    this.places = places;
  }

  private ExpressionGenerator at(String prefix, Table table) {
    var more = new ArrayList<>(places);
    more.add(new Place(prefix, table));
    return new ExpressionGenerator(dice, usable, more);
  }

  private boolean isNested() {
    return places.size() > 1;
  }

  private Optional<Link> link(Table table, boolean many) {
    return dice.any(
        table.links.stream().filter(l -> l.many() == many && usable.test(table, l.name())));
  }

  /** Follows to-one relationships from {@code place}, or stays there. */
  private Place wander(Place place) {
    return link(place.table(), false)
        .filter(link -> dice.chance(22))
        .map(link -> wander(new Place(place.prefix() + link.name() + ".", link.target())))
        .filter(far -> far.prefix().split("\\.").length <= 3)
        .orElse(place);
  }

  private Place place() {
    return wander(dice.chance(75) ? places.getLast() : dice.of(places));
  }

  Optional<FieldPath> field(Predicate<Sort> wanted) {
    return field(place(), wanted);
  }

  private Optional<FieldPath> field(Place place, Predicate<Sort> wanted) {
    return dice.any(
            place.table().fields.stream()
                .filter(
                    field -> wanted.test(field.sort()) && usable.test(place.table(), field.name())))
        .map(field -> new FieldPath(place.prefix() + field.name(), field.sort()));
  }

  private String fieldOr(Predicate<Sort> wanted, String otherwise) {
    return field(wanted).map(FieldPath::path).orElse(otherwise);
  }

  Optional<String> named(Table table, List<Named> members) {
    return dice.any(members.stream().map(Named::name).filter(name -> usable.test(table, name)));
  }

  static String literal(Object value) {
    return value instanceof BigDecimal || value instanceof Boolean
        ? value.toString()
        : value instanceof Double number && Double.isFinite(number)
            ? value.toString()
            : Json.text(Values.toJson(value));
  }

  static String comparison(Dice dice, String path, Sort sort, String operator) {
    var value = sort.usual(dice);
    if (dice.chance(12) || (value instanceof Double number && !Double.isFinite(number))) {
      return path + dice.of(" != null", " != null", " == null");
    }
    return path + (sort == Sort.BOOL ? dice.of(" == ", " != ") : operator) + literal(value);
  }

  /** Anything that rows can be ordered or grouped by. */
  String orderable() {
    return switch (dice.below(12)) {
      case 0 -> value(Sort.DECIMAL, 1) + " / " + value(Sort.LONG, 0);
      case 1 -> condition(1);
      case 2 ->
          field(Sort.FLOAT::equals)
              .map(f -> f.path() + dice.of(" * ", " + ") + f.path())
              .orElseGet(this::orderable);
      case 3 ->
          field(sort -> sort == Sort.TIMESTAMP || sort == Sort.INSTANT)
              .map(
                  f ->
                      dice.of(
                              "trunc(%s, 'hour')",
                              "trunc(%s, 'day')", "trunc(%s, 'month')", "year(%s)", "month(%s)")
                          .formatted(f.path()))
              .orElseGet(this::orderable);
      case 4 -> rowAggregate(dice.of("avg", "min", "max")).orElseGet(this::orderable);
      default -> value(dice.of(COMPUTABLE), 2);
    };
  }

  /** A value whose type fits {@code sort}: LONG, DECIMAL, TEXT, DATE or BOOL. */
  String value(Sort sort, int depth) {
    if (sort == Sort.BOOL) {
      return condition(depth);
    } else if (depth <= 0 || dice.chance(20)) {
      return leaf(sort);
    }
    Supplier<String> same = () -> value(sort, depth - 1);
    if (dice.chance(30)) {
      return dice.chance(35)
          ? "(%s ? %s : %s)".formatted(condition(depth - 1), same.get(), same.get())
          : "%s(%s, %s)"
              .formatted(dice.of("coalesce", "greatest", "least"), same.get(), same.get());
    }
    return switch (sort) {
      case TEXT ->
          dice.chance(50)
              ? "(" + same.get() + " + " + same.get() + ")"
              : dice.of("lower(", "upper(") + same.get() + ")";
      case DATE ->
          dice.chance(40)
              ? "trunc(%s, '%s')"
                  .formatted(same.get(), dice.of("day", "week", "month", "quarter", "year"))
              : "%s(%s, %s)"
                  .formatted(
                      dice.of("addDays", "addMonths"),
                      same.get(),
                      fieldOr(Sort.SMALL::equals, "1"));
      default -> number(sort, depth - 1);
    };
  }

  private String number(Sort sort, int depth) {
    int choice = dice.below(10);
    if (choice < 4) {
      return "(" + value(sort, depth) + dice.of(" + ", " - ", " * ") + value(sort, depth) + ")";
    } else if (choice == 4) {
      return dice.of("abs(", "-(") + value(sort, depth) + ")";
    } else if (choice < 7) {
      return rowAggregate(sort == Sort.LONG ? dice.of("count", "countDistinct") : "sum")
          .orElseGet(() -> leaf(sort));
    } else if (sort == Sort.DECIMAL) {
      return dice.of("round(%s)", "round(%s, 1)", "floor(%s)").formatted(value(sort, depth));
    }
    return switch (dice.below(3)) {
      case 0 -> "daysBetween(%s, %s)".formatted(value(Sort.DATE, depth), value(Sort.DATE, depth));
      case 1 -> dice.of("year(", "month(") + value(Sort.DATE, depth) + ")";
      default -> "size(" + value(Sort.TEXT, depth) + ")";
    };
  }

  private String leaf(Sort sort) {
    var constant =
        sort == Sort.DATE ? "today()" : literal((sort == Sort.LONG ? Sort.INT : sort).usual(dice));
    return dice.chance(15)
        ? constant
        : fieldOr(
            sort == Sort.LONG
                ? Sort::isInteger
                : sort == Sort.DECIMAL ? Sort::isExactNumber : sort::equals,
            constant);
  }

  String condition(int depth) {
    var operator = dice.of(" == ", " != ", " != ", " < ", " <= ", " > ", " >= ");
    var place = place();
    Optional<String> condition =
        switch (dice.below(depth <= 0 ? 6 : 13)) {
          case 4 -> overflowing().filter(any -> dice.chance(60));
          case 0 -> field(Sort.BOOL::equals).map(FieldPath::path);
          case 1 ->
              named(place.table(), place.table().predicates).map(name -> place.prefix() + name);
          case 2 ->
              field(sort -> sort.isExactNumber() || sort == Sort.TEXT || sort == Sort.STAGE)
                  .map(
                      f ->
                          "%s in %s"
                              .formatted(
                                  f.path(),
                                  dice.several(1, 4, () -> literal(f.sort().usual(dice)))));
          case 3 ->
              link(place.table(), false)
                  .filter(link -> dice.chance(40))
                  .map(link -> place.prefix() + link.name() + dice.of(" == null", " != null"));
          case 6, 7 ->
              Optional.of(condition(depth - 1) + dice.of(" && ", " || ") + condition(depth - 1));
          case 8 -> Optional.of("!" + condition(depth - 1));
          case 9, 10 -> quantifier(depth);
          case 11, 12 ->
              Optional.of(dice.of(COMPUTABLE))
                  .map(sort -> value(sort, depth - 1) + operator + value(sort, depth - 1));
          default -> Optional.empty();
        };
    return "("
        + condition
            .or(
                () ->
                    field(Sort::isOrdered).map(f -> comparison(dice, f.path(), f.sort(), operator)))
            .orElse("true")
        + ")";
  }

  /** A condition that fails the statement if it is tried on an {@link Sort#extreme} value. */
  private Optional<String> overflowing() {
    return field(sort -> sort == Sort.SMALL || sort == Sort.FLOAT)
        .map(
            f ->
                (f.sort() == Sort.SMALL ? "addDays(today(), %s) > today()" : "%1$s * %1$s < 5")
                    .formatted(f.path()));
  }

  private Optional<String> quantifier(int depth) {
    var place = place();
    var variable = "v" + "abcdefgh".charAt(places.size());
    return link(place.table(), true)
        .map(
            link ->
                "%s%s.%s(%s, %s)"
                    .formatted(
                        place.prefix(),
                        link.name(),
                        dice.of("exists", "all"),
                        variable,
                        at(variable + ".", link.target()).condition(depth - 1)));
  }

  /** These places and those along one path of to-many relationships, if the table has one. */
  private Optional<ExpressionGenerator> alongMany() {
    var from = isNested() ? places.getLast() : wander(places.getLast());
    return link(from.table(), true)
        .map(link -> at(from.prefix() + link.name() + ".", link.target()))
        .map(deeper -> !isNested() && dice.chance(25) ? deeper.alongMany().orElse(deeper) : deeper);
  }

  private Optional<String> rowAggregate(String function) {
    return isNested() ? Optional.empty() : alongMany().flatMap(along -> along.aggregate(function));
  }

  /** An aggregate that takes a value from each row of the last place. */
  private Optional<String> aggregate(String function) {
    var place = places.getLast();
    var condition = dice.chance(25) ? ", " + condition(0) : "";
    if (function.equals("count") && dice.chance(50)) {
      return Optional.of(
          isNested()
              ? "count(" + place.prefix().replaceAll("\\.$", "") + condition + ")"
              : dice.chance(60) ? "count()" : "count(" + condition(0) + ")");
    }
    Predicate<Sort> wanted =
        switch (function) {
          case "sum", "avg" -> Sort::isExactNumber;
          case "min", "max" -> sort -> sort.isOrdered() && sort != Sort.BOOL && sort != Sort.GUID;
          default -> Sort::isOrdered;
        };
    return field(wander(place), wanted)
        .map(
            f ->
                f.sort().isExactNumber() && dice.chance(25)
                    ? f.path() + dice.of(" * ", " - ") + leaf(Sort.DECIMAL)
                    : f.path())
        .map(argument -> function + "(" + argument + condition + ")");
  }

  /** A key for which a row has several values. */
  Optional<String> manyValued() {
    return dice.chance(25)
        ? field(Sort.TAGS::equals).map(tags -> "unnest(" + tags.path() + ")")
        : alongMany()
            .flatMap(along -> along.field(along.wander(along.places.getLast()), Sort::isOrdered))
            .map(FieldPath::path);
  }

  /** An aggregate over a group's own rows, and none of their lists. */
  String totalOfOwnRows() {
    return aggregate(dice.of("sum", "count", "countDistinct")).orElse("count()");
  }

  /** An aggregate over a group of rows. */
  String total(String function) {
    var ofRows = rowAggregate(dice.of("sum", "count")).filter(any -> dice.chance(8));
    if (ofRows.isPresent()) {
      return function + "(" + ofRows.get() + ")";
    }
    return (dice.chance(35) ? alongMany().orElse(this) : this)
        .aggregate(function)
        .orElse("count()");
  }

  /** An exact number about a group of rows. */
  String total() {
    var total = total(dice.of("sum", "sum", "count", "countDistinct"));
    return dice.chance(20)
        ? total + dice.of(" + ", " - ", " * ") + total(dice.of("sum", "count"))
        : total;
  }

  /** What a ranking goes by. */
  String score() {
    return (dice.chance(40) ? rowAggregate(dice.of("sum", "count")) : Optional.<String>empty())
        .orElseGet(() -> fieldOr(Sort::isExactNumber, "1"));
  }
}
