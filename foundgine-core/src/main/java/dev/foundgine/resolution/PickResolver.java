package dev.foundgine.resolution;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Input;
import dev.foundgine.graph.Level;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Operator;
import dev.foundgine.graph.Output;
import dev.foundgine.graph.Pick;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.graph.Sort;
import dev.foundgine.graph.Source;
import dev.foundgine.intent.Node;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Member;
import dev.foundgine.model.Member.Vocabulary;
import dev.foundgine.model.Tenancy;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/** Turns a {@code pick} into a candidate node of the graph, with the reads that settle it. */
final class PickResolver {
  private static final List<String> KEYS = List.of("rank", "name", "key", "where", "over");
  private static final String RELATIONAL = "relational";

  private final Resolution resolution;
  private final MemberResolver members;

  PickResolver(Resolution resolution) {
    this.resolution = resolution;
    this.members = new ExpressionResolver(resolution).members();
  }

  /** The condition that the row at hand is the picked one. */
  Expr chosen(Node node, Context at) {
    var picks = resolution.picks;
    // A recursion resolves its filter once for each level, but asks once.
    for (int i = 0; i < picks.size(); i++) {
      if (picks.get(i).path().equals(at.path())) {
        return new Expr.Chosen(at.row().source(), i);
      }
    }
    var pick = pick(node, at);
    if (picks.size() >= resolution.model.limits().get(Limit.PICKS)) {
      throw resolution
          .model
          .limits()
          .exceeded(
              Limit.PICKS,
              at.path(),
              "The intent has more picks",
              "Filter by key where you know it.");
    }
    picks.add(pick);
    return new Expr.Chosen(at.row().source(), picks.size() - 1);
  }

  private Pick pick(Node node, Context place) {
    var options = Nodes.withKeys(Nodes.object(node, place, "{\"name\": \"…\"}"), KEYS, place);
    options =
        new Node.Obj(options.entries().stream().filter(entry -> !entry.value().isNull()).toList());
    var entity = place.row().entity();
    if (entity.key().isEmpty()) {
      throw place.invalid(
          "no_key",
          entity.name() + " has no key, so one of its rows cannot be picked.",
          "Use an ordinary filter.");
    }
    var scope = Scope.over(new Source(entity, null, place.path()));
    var at = place.on(scope.root());
    var filter = new FilterResolver(resolution).condition(options.get("where"), at.at("where"));
    var shown = shown(at);
    var order = new ArrayList<Sort>();

    var key = options.get("key");
    var name = options.get("name");
    var rank = options.get("rank");
    Pick.Criterion criterion;
    if (key != null) {
      criterion = new Pick.ByKey();
      filter = Logic.and(filter, hasKey(key, at.at("key")));
    } else if (name != null) {
      var wanted =
          new Expr.Param(new Input.Given(name, at.at("name").path(), Vocabulary.NONE), Type.TEXT);
      criterion = new Pick.ByName(wanted);
      filter = Logic.and(filter, Expr.test(Operator.SAME_NAME, label(at.at("name")), wanted));
    } else if (rank != null) {
      var ranking =
          resolution.names.member(
              entity,
              Nodes.text(rank, at.at("rank"), "\"top\""),
              at.at("rank").path(),
              Member.Ranking.class,
              "ranking");
      var value = rankingValue(ranking, options, at);
      criterion = new Pick.ByRank(ranking);
      shown.put(Pick.SCORE, new Output.Value(Pick.SCORE, value, false));
      order.add(new Sort(value, ranking.descending()));
    } else {
      throw place.invalid(
          "empty_pick",
          "A pick needs a 'name', a 'rank' or a 'key'.",
          "For example: {\"pick\": {\"name\": \"…\"}}.");
    }

    var level = Level.of(scope.scan(filter), List.copyOf(shown.values()), order);
    var needs = new TreeSet<Integer>();
    Rewriter.visit(
        level,
        each -> {
          if (each instanceof Expr.Chosen inner) {
            needs.add(inner.pick());
          }
        });
    return new Pick(
        subject(place.row().source()),
        place.path(),
        entity,
        criterion,
        List.of(new Pick.Retrieval(RELATIONAL, level)),
        List.copyOf(needs));
  }

  private Expr rankingValue(Member.Ranking ranking, Node.Obj options, Context at) {
    var over = options.get("over");
    if (over == null) {
      return members.ranking(at.row(), ranking, at.at("rank"));
    }
    var narrowing =
        new Narrowing(
            resolution,
            Nodes.object(over, at.at("over"), "{\"orders\": {\"status\": \"open\"}}"),
            at.at("over"));
    var value = members.ranking(at.row(), ranking, at.at("rank").narrowed(narrowing));
    narrowing.requireAllUsed(ranking);
    return value;
  }

  /** The key, which the role has to be able to read, then whatever it may of label and summary. */
  private Map<String, Output> shown(Context at) {
    var entity = at.row().entity();
    var fields = new ArrayList<Member.Field>(entity.key());
    entity.label().ifPresent(fields::add);
    fields.addAll(entity.summary());
    var visibility = resolution.names.visibility();
    if (visibility.spansTenants()
        && entity.tenancy() instanceof Tenancy.ByField(var tenant)
        && visibility.shows(entity, tenant)) {
      fields.add(tenant);
    }
    var shown = new LinkedHashMap<String, Output>();
    for (var field : fields) {
      shown.putIfAbsent(
          field.name(),
          new Output.Value(
              field.name(),
              members.value(at.row(), field, at),
              shown.size() >= entity.key().size()));
    }
    return shown;
  }

  private Expr label(Context at) {
    var entity = at.row().entity();
    var label =
        entity
            .label()
            .orElseThrow(
                () ->
                    at.invalid(
                        "no_label",
                        "Rows of " + entity.name() + " have no name.",
                        "Pick by 'key' or 'rank', or use an ordinary filter."));
    return new Expr.Apply(Operator.CAST, List.of(members.value(at.row(), label, at)), Type.TEXT);
  }

  private Expr hasKey(Node given, Context at) {
    var key = at.row().entity().key();
    var names = key.stream().map(Member::name).toList();
    var hint =
        "Send {"
            + String.join(", ", names.stream().map(name -> "\"" + name + "\": …").toList())
            + "}.";
    var parts =
        given instanceof Node.Obj object
            ? object.entries()
            : List.of(new Node.Entry(names.getFirst(), given));
    var conditions = new ArrayList<Expr>();
    for (var field : key) {
      var part =
          parts.stream()
              .filter(entry -> Names.normalize(entry.key()).equals(Names.normalize(field.name())))
              .findFirst();
      if (part.isEmpty()
          || parts.size() != key.size()
          || !(part.get().value() instanceof Node.Slot
              || part.get().value() instanceof Node.Literal)) {
        throw at.invalid("bad_key", "That is not a key of " + at.row().entity().name() + ".", hint);
      }
      conditions.add(
          new FieldFilter(resolution, members.value(at.row(), field, at), word -> Optional.empty())
              .condition(part.get().value(), at));
    }
    return Logic.and(conditions);
  }

  /** The relationships that lead to the picked row, or else the resource itself. */
  private static String subject(Source source) {
    var names = new ArrayList<String>();
    for (var origin = source.origin(); origin != null; origin = origin.from().origin()) {
      names.addFirst(origin.join().name());
    }
    return names.isEmpty() ? Names.decapitalize(source.entity().name()) : String.join(".", names);
  }
}
