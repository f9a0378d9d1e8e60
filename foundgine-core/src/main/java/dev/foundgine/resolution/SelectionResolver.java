package dev.foundgine.resolution;

import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Output;
import dev.foundgine.intent.Keywords;
import dev.foundgine.intent.Node;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Member;
import dev.foundgine.syntax.Names;
import dev.foundgine.syntax.Syntax;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Resolves the {@code select} of one level. Items that name one relationship become one output. */
final class SelectionResolver {
  private static final String EXAMPLE =
      "[\"id\", \"owner.name\", {\"lines\": {\"select\": [\"quantity\"]}}, {\"total\": \"sum(lines.quantity)\"}]";

  private static final Node EVERY_FIELD = new Node.Literal("*");

  /** One item of a selection, and where in the request it is. */
  record Item(Node node, String path) {}

  /** All that is asked of one relationship. */
  private static final class Branch {
    final Member.Relationship relationship;
    final List<Item> items = new ArrayList<>();
    Context at;
    Node.@Nullable Obj options;

    Branch(Member.Relationship relationship, Context at) {
      this.relationship = relationship;
      this.at = at;
    }
  }

  private final Resolution resolution;
  private final ExpressionResolver expressions;
  private final Paths paths;
  private final Row row;
  private final Columns columns;
  private final Map<String, Branch> branches = new LinkedHashMap<>();
  // Branches are complete only at the end, so outputs are made then, in the order of asking.
  private final List<Runnable> outputs = new ArrayList<>();

  SelectionResolver(Resolution resolution, Columns columns) {
    this.resolution = resolution;
    this.expressions = new ExpressionResolver(resolution);
    this.paths = new Paths(resolution);
    this.row = columns.context().row();
    this.columns = columns;
  }

  /** The items of a {@code select}; without one, every readable stored field. */
  static List<Item> items(@Nullable Node select, Context at) {
    var items = new ArrayList<Item>();
    Nodes.each(select, at, (node, here) -> items.add(new Item(node, here.path())));
    return items.isEmpty() ? List.of(new Item(EVERY_FIELD, at.path())) : items;
  }

  void select(List<Item> items) {
    for (var item : items) {
      var at = new Context(row, item.path());
      if (item.node() instanceof Node.Obj(var entries)) {
        entries.forEach(entry -> named(entry, at.at(entry.key())));
      } else {
        plain(Nodes.text(item.node(), at, EXAMPLE), at);
      }
    }
    outputs.forEach(Runnable::run);
  }

  private void plain(String text, Context at) {
    if (text.equals("*")) {
      row.entity().members(Member.Stored.class).stream()
          .filter(field -> resolution.names.visibility().shows(row.entity(), field))
          .forEach(field -> field(field, at));
      return;
    }
    var names =
        text.endsWith(".*")
            ? Paths.split(text)
            : paths.syntaxOf(text, at) instanceof Syntax.Path path ? path.names() : null;
    if (names == null
        || paths.last(names.getLast().equals("*") ? names.subList(0, names.size() - 1) : names, at)
            instanceof Member.Measure) {
      aliased(text, text, at);
    } else if (resolution.names.member(row.entity(), names.getFirst(), at.path())
        instanceof Member.Relationship relationship) {
      var rest =
          names.size() == 1
              ? EVERY_FIELD
              : new Node.Literal(String.join(".", names.subList(1, names.size())));
      branch(relationship.name(), relationship, at).items.add(new Item(rest, at.path()));
    } else {
      field(paths.last(names, at), at);
    }
  }

  private void field(Member member, Context at) {
    outputs.add(
        () ->
            columns.add(
                new Output.Value(member.name(), expressions.members().value(row, member, at), true),
                at));
  }

  private void aliased(String name, String expression, Context at) {
    outputs.add(
        () ->
            columns.addAlias(
                name, expressions.value(expression, columns.rowContext().movedTo(at.path())), at));
  }

  private void named(Node.Entry entry, Context at) {
    if (entry.value() instanceof Node.Literal) {
      aliased(entry.key(), Nodes.text(entry.value(), at, EXAMPLE), at);
      return;
    }
    var options =
        entry.value() instanceof Node.Obj object
            ? Nodes.withKeys(object, Keywords.OF_NESTED, at)
            : new Node.Obj(List.of(new Node.Entry("select", entry.value())));
    var from = options.get("from");
    var name = from == null ? entry.key() : Nodes.text(from, at.at("from"), "\"lines\"");
    var relationship =
        resolution.names.member(
            row.entity(), name, at.path(), Member.Relationship.class, "relationship");
    var branch = branch(from == null ? relationship.name() : entry.key(), relationship, at);
    branch.items.addAll(items(options.get("select"), at.at("select")));
    if (options.entries().stream()
        .anyMatch(option -> !option.key().equals("select") && !option.key().equals("from"))) {
      if (branch.options != null) {
        throw twice(relationship, at);
      }
      branch.options = options;
      branch.at = at;
    }
  }

  private Branch branch(String name, Member.Relationship relationship, Context at) {
    var branch = branches.get(name);
    if (branch == null) {
      var added = new Branch(relationship, at);
      branches.put(name, added);
      outputs.add(() -> columns.add(nested(name, added, row, repetitions(added)), added.at));
      return added;
    }
    if (!branch.relationship.equals(relationship)) {
      throw twice(relationship, at);
    }
    return branch;
  }

  private static RuntimeException twice(Member.Relationship relationship, Context at) {
    return at.invalid(
        "repeated_name",
        "Two different lists would have one name.",
        "Give one its own: {\"other\": {\"from\": \"" + relationship.name() + "\", …}}.");
  }

  /** How many levels a branch has; zero if it is not a recursion. */
  private int repetitions(Branch branch) {
    var recurse = branch.options == null ? null : branch.options.get("recurse");
    if (recurse == null) {
      return 0;
    }
    var at = branch.at.at("recurse");
    var text = recurse instanceof Node.Literal literal ? String.valueOf(literal.value()) : "";
    if (!text.matches("[1-9]\\d*")) {
      throw at.invalid(
          "bad_value", "'recurse' is a number of levels, from 1.", "For example: \"recurse\": 3.");
    }
    if (resolution.model.target(row.entity(), branch.relationship) != row.entity()) {
      throw at.invalid(
          "not_recursive",
          Names.quote(branch.relationship.name())
              + " does not lead back to "
              + row.entity().name()
              + ".",
          "Remove 'recurse', or nest the relationships by hand.");
    }
    var limits = resolution.model.limits();
    if (text.length() > 9 || Integer.parseInt(text) > limits.get(Limit.DEPTH)) {
      throw limits.exceeded(
          Limit.DEPTH,
          at.path(),
          "The recursion has more levels",
          "Ask for fewer, and go on from the rows that you get.");
    }
    return Integer.parseInt(text);
  }

  private Output.Nested nested(String name, Branch branch, Row from, int repetitions) {
    var scope = resolution.open(from, branch.relationship, branch.at);
    var inner = new Columns(branch.at.on(scope.root()));
    new SelectionResolver(resolution, inner).select(branch.items);
    if (repetitions > 1) {
      inner.add(nested(name, branch, scope.root(), repetitions - 1), branch.at);
    }
    if (repetitions > 0
        && (from.entity().key().isEmpty()
            || inner.outputs().stream().anyMatch(output -> output.name().equals("cycle")))) {
      throw branch.at.invalid(
          "not_recursive",
          "A recursion needs an entity with a key, and the name 'cycle' for its mark.",
          "Select a field of that name under another: {\"other\": \"cycle\"}.");
    }
    var options = branch.options == null ? new Node.Obj(List.of()) : branch.options;
    return new Output.Nested(
        name,
        from.entity().name() + "." + Names.capitalize(branch.relationship.name()),
        new LevelResolver(resolution).rows(options, Logic.TRUE, inner),
        resolution.model.isMany(from.entity(), branch.relationship),
        repetitions > 0 ? branch.at.path() : null);
  }
}
