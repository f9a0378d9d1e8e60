package dev.foundgine.resolution;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Links;
import dev.foundgine.graph.Logic;
import dev.foundgine.intent.Node;
import dev.foundgine.model.Member;
import dev.foundgine.syntax.Names;
import dev.foundgine.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Resolves a {@code where} or a {@code having}. */
final class FilterResolver {
  private static final String EXAMPLE = "{\"field\": {\"gt\": 1}}, or {\"expr\": \"a > 2 * b\"}";
  private static final List<String> QUANTIFIERS = List.of("some", "none", "all", "pick");
  private static final List<String> KEYWORDS = List.of("and", "or", "not", "expr", "pick");
  private static final String RANK = "rank";

  private final Resolution resolution;
  private final Paths paths;
  private final ExpressionResolver expressions;

  FilterResolver(Resolution resolution) {
    this.resolution = resolution;
    this.paths = new Paths(resolution);
    this.expressions = new ExpressionResolver(resolution);
  }

  Expr condition(@Nullable Node filter, Context at) {
    return Logic.and(conditions(filter, at, false));
  }

  /** The items of a list, or else the entries of an object. */
  private List<Expr> conditions(@Nullable Node filter, Context at, boolean item) {
    var conditions = new ArrayList<Expr>();
    if (filter instanceof Node.Arr && !item) {
      Nodes.each(
          filter, at, (each, here) -> conditions.add(Logic.and(conditions(each, here, true))));
    } else if (filter != null) {
      Nodes.object(filter, at, EXAMPLE)
          .entries()
          .forEach(entry -> conditions.add(entry(entry, at.at(entry.key()))));
    }
    return conditions;
  }

  private Expr entry(Node.Entry entry, Context at) {
    var value = entry.value();
    var alias = at.alias(entry.key());
    if (alias != null) {
      return new FieldFilter(resolution, resolution.repeat(alias, at), word -> Optional.empty())
          .condition(value, at);
    }
    var key = Names.normalize(entry.key());
    if (!at.row().entity().members().meanings(key).isEmpty()) {
      return member(entry.key(), value, at);
    }
    return switch (key) {
      case "and", "or", "not" -> {
        resolution.spend(at);
        yield switch (key) {
          case "and" -> condition(value, at);
          case "or" -> Logic.or(conditions(value, at, false));
          default -> Logic.not(condition(Nodes.object(value, at, EXAMPLE), at));
        };
      }
      case "expr" ->
          expressions.condition(paths.syntaxOf(Nodes.text(value, at, "\"a > 2 * b\""), at), at);
      case "pick" -> {
        ExpressionResolver.requireRow(new Syntax.Path(List.of(key)), at);
        yield new PickResolver(resolution).chosen(value, at);
      }
      default ->
          isRankShorthand(entry.key(), at)
              ? rankShorthand(entry, at)
              : member(entry.key(), value, at);
    };
  }

  static boolean isKeyword(String key, Context at) {
    return KEYWORDS.contains(Names.normalize(key)) || isRankShorthand(key, at);
  }

  static boolean isRankShorthand(String key, Context at) {
    var name = Names.normalize(key);
    return name.endsWith(RANK)
        && at
            .row()
            .entity()
            .members()
            .meanings(name.substring(0, name.length() - RANK.length()))
            .stream()
            .anyMatch(Member.Relationship.class::isInstance);
  }

  /** {@code "supplierRank": {"state": "TX", "rank": "top"}} is a pick among those of that state. */
  Expr rankShorthand(Node.Entry shorthand, Context at) {
    var where = new ArrayList<Node.Entry>();
    var pick = new ArrayList<Node.Entry>();
    for (var entry : Nodes.object(shorthand.value(), at, "{\"rank\": \"top\"}").entries()) {
      (Nodes.keyword(entry.key(), List.of(RANK, "name", "key", "over")) == null ? where : pick)
          .add(entry);
    }
    pick.add(new Node.Entry("where", new Node.Obj(where)));
    var name = Names.normalize(shorthand.key());
    return member(
        name.substring(0, name.length() - RANK.length()),
        new Node.Obj(List.of(new Node.Entry("pick", new Node.Obj(pick)))),
        at);
  }

  private Expr member(String dotted, Node value, Context at) {
    var names = Paths.split(dotted);
    if (at.grouping() != null || paths.last(names, at) instanceof Member.Measure) {
      return new FieldFilter(
              resolution, expressions.value(new Syntax.Path(names), at), word -> Optional.empty())
          .condition(value, at);
    }
    var end = paths.toValue(names, at);
    if (end.member() instanceof Member.Relationship relationship) {
      return paths.isList(end)
          ? toMany(end.row(), relationship, value, at)
          : toOne(end.row(), relationship, value, at);
    }
    var subject = expressions.members().value(end.row(), end.member(), at);
    return new FieldFilter(
            resolution,
            subject,
            word -> expressions.members().predicateFor(end.row(), end.member(), word, at))
        .condition(value, at);
  }

  private Expr toOne(Row from, Member.Relationship relationship, Node filter, Context at) {
    var missing = wantsMissing(filter, at);
    if (missing.isPresent()) {
      var exists = exists(from, relationship, at, related -> Logic.TRUE);
      return missing.get() ? Logic.not(exists) : exists;
    }
    var object =
        Nodes.object(
            filter,
            at,
            "{\"<field>\": …} to filter by its fields, or {\"pick\": {\"name\": …}} to name one row");
    return exists(from, relationship, at, related -> condition(object, related));
  }

  /** Whether the filter is only a test for null, and if so which way. */
  private static Optional<Boolean> wantsMissing(Node filter, Context at) {
    if (filter instanceof Node.Obj(var entries) && entries.size() == 1) {
      var only = entries.getFirst();
      return switch (Names.normalize(only.key())) {
        case "isnull" -> Optional.of(Nodes.flag(only.value(), at.at(only.key())));
        case "eq" -> only.value().isNull() ? Optional.of(true) : Optional.empty();
        case "ne" -> only.value().isNull() ? Optional.of(false) : Optional.empty();
        default -> Optional.empty();
      };
    }
    return filter.isNull() ? Optional.of(true) : Optional.empty();
  }

  private Expr toMany(Row from, Member.Relationship list, Node filter, Context at) {
    if (!(filter instanceof Node.Obj(var entries))
        || entries.isEmpty()
        || entries.stream().anyMatch(entry -> Nodes.keyword(entry.key(), QUANTIFIERS) == null)) {
      throw at.invalid(
          "missing_quantifier",
          from.entity().name()
              + "."
              + list.name()
              + " is a list: say whether some, none or all of its rows have to match.",
          "Send {\"" + list.name() + "\": {\"some\": {…}}}.");
    }
    var conditions = new ArrayList<Expr>();
    for (var entry : entries) {
      var here = at.at(entry.key());
      conditions.add(
          switch (Names.normalize(entry.key())) {
            case "some" -> exists(from, list, here, related -> condition(entry.value(), related));
            case "none" ->
                Logic.not(exists(from, list, here, related -> condition(entry.value(), related)));
            case "all" ->
                Logic.not(
                    exists(
                        from, list, here, related -> Logic.not(condition(entry.value(), related))));
            default ->
                exists(
                    from,
                    list,
                    here,
                    related -> new PickResolver(resolution).chosen(entry.value(), related));
          });
    }
    return Logic.and(conditions);
  }

  private Expr exists(
      Row from, Member.Relationship relationship, Context at, Function<Context, Expr> filter) {
    var hops = Links.hops(resolution.model, from.source(), relationship, at.path());
    var scope = resolution.open(from, hops.getLast(), at);
    return Links.exists(hops, scope.scan(filter.apply(at.on(scope.root()))));
  }
}
