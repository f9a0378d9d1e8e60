package dev.foundgine.resolution;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Input;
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
import java.util.function.Supplier;

/** Turns a {@code pick} into a candidate node of the graph, with the reads that settle it. */
final class PickResolver {
  private static final List<String> KEYS =
      List.of("rank", "name", "key", "where", "over", "similarTo", "via");

  private final Resolution resolution;
  private final MemberResolver members;

  PickResolver(Resolution resolution) {
    this.resolution = resolution;
    this.members = new ExpressionResolver(resolution).members();
  }

  /** The condition that the row at hand is the picked one. */
  Expr chosen(Node node, Context at) {
    return new Expr.Chosen(
        at.row().source(), register(at, () -> pick(node, at, subject(at.row().source()))));
  }

  /** The place among the request's picks of the one at {@code at}. */
  private int register(Context at, Supplier<Pick> resolve) {
    var picks = resolution.picks;
    // A recursion resolves its filter once for each level, but asks once.
    for (int i = 0; i < picks.size(); i++) {
      if (picks.get(i).path().equals(at.path())) {
        return i;
      }
    }
    var pick = resolve.get();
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
    return picks.size() - 1;
  }

  private Pick pick(Node node, Context place, String subject) {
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
    var at = overAllRows(place);
    var where = new FilterResolver(resolution).condition(options.get("where"), at.at("where"));
    var candidates = candidates(where, at);
    var key = options.get("key");
    var name = options.get("name");
    var similarTo = options.get("similarTo");
    var rank = options.get("rank");
    if (key != null) {
      var read = candidates.matching(hasKey(key, at.at("key")));
      return pick(subject, at, new Pick.ByKey("key"), List.of(read));
    }
    Pick.Criterion criterion;
    var retrievals = new ArrayList<Pick.Retrieval>();
    if (name != null) {
      var wanted =
          new Expr.Param(new Input.Given(name, at.at("name").path(), Vocabulary.NONE), Type.TEXT);
      criterion = new Pick.ByName(wanted);
      retrievals.addAll(candidates.named(label(at.at("name")), wanted));
    } else if (similarTo != null) {
      int origin = origin(similarTo, at.at("similarTo"), subject);
      var neighbours = new Neighbours(resolution, options.get("via"), origin, at.at("via"));
      criterion = new Pick.ByNeighbours(neighbours.via());
      retrievals.add(
          candidates.ranked(
              Pick.Method.SHARED_NEIGHBOURS,
              neighbours.anyShared(),
              new Sort(neighbours.countShared(), true)));
    } else if (rank != null) {
      var ranking =
          resolution.names.member(
              entity,
              Nodes.text(rank, at.at("rank"), "\"top\""),
              at.at("rank").path(),
              Member.Ranking.class,
              "ranking");
      var value = rankingValue(ranking, options, at);
      criterion = new Pick.ByRank(ranking, value.type());
      retrievals.add(
          candidates.ranked(Pick.Method.EXACT, Logic.TRUE, new Sort(value, ranking.descending())));
    } else {
      throw place.invalid(
          "empty_pick",
          "A pick needs a 'name', a 'rank', a 'key' or 'similarTo'.",
          "For example: {\"pick\": {\"name\": \"…\"}}.");
    }
    candidates.uniqueNames().ifPresent(retrievals::add);
    return pick(subject, at, criterion, retrievals);
  }

  private static Pick pick(
      String subject, Context at, Pick.Criterion criterion, List<Pick.Retrieval> retrievals) {
    var needs = new TreeSet<Integer>();
    Rewriter.visit(
        retrievals.getFirst().level(),
        each -> {
          if (each instanceof Expr.Chosen inner) {
            needs.add(inner.pick());
          }
        });
    return new Pick(
        subject,
        at.path(),
        at.row().entity(),
        criterion,
        List.copyOf(retrievals),
        List.copyOf(needs));
  }

  /** The row that others are to be similar to is a pick too, so a hidden one is not found. */
  private int origin(Node given, Context place, String subject) {
    if (given instanceof Node.Obj(var entries)
        && entries.size() == 1
        && Nodes.keyword(entries.getFirst().key(), List.of("pick")) != null) {
      var inner = place.at("pick");
      return register(inner, () -> pick(entries.getFirst().value(), inner, subject));
    }
    var at = overAllRows(place);
    var read = candidates(Logic.TRUE, at).matching(hasKey(given, at));
    return register(at, () -> pick(subject, at, new Pick.ByKey("similarTo"), List.of(read)));
  }

  private static Context overAllRows(Context place) {
    return place.on(Scope.over(new Source(place.row().entity(), null, place.path())).root());
  }

  private Candidates candidates(Expr where, Context at) {
    var entity = at.row().entity();
    boolean named =
        entity
            .label()
            .filter(field -> resolution.names.visibility().shows(entity, field))
            .isPresent();
    return new Candidates(
        at.row().scope(), where, List.copyOf(shown(at).values()), named ? label(at) : null);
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
    var key = new ArrayList<>(at.row().entity().key());
    var names = key.stream().map(Member::name).toList();
    var hint =
        "Send {"
            + String.join(", ", names.stream().map(name -> "\"" + name + "\": …").toList())
            + "}.";
    var parts =
        given instanceof Node.Obj object
            ? object.entries()
            : List.of(new Node.Entry(names.getFirst(), given));
    // Where ids repeat between tenants, a role that sees them all adds the tenant to the key.
    if (parts.size() > key.size()
        && at.row().entity().tenancy() instanceof Tenancy.ByField(var tenant)
        && !key.contains(tenant)) {
      key.add(tenant);
    }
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
