package dev.foundgine.resolution;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.ExpressionParser;
import dev.foundgine.syntax.Names;
import dev.foundgine.syntax.Syntax;
import dev.foundgine.syntax.SyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Follows dotted names from a row. */
record Paths(Resolution resolution) {
  private static final Pattern ONLY_NAMES = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\d_ .-]*+");

  private static final Pattern MINUS = Pattern.compile("^-| -|- ");

  /**
   * The last member of a path, and the row that has it.
   *
   * @param spelling the whole path as the model spells it
   */
  record End(Row row, Member member, String spelling) {}

  /** What to do where a path crosses a to-many relationship. */
  interface Crossing {
    /** {@code lastList} says that no other to-many relationship follows on the path. */
    Row cross(Row from, Member.Relationship list, boolean lastList);
  }

  static List<String> split(String dotted) {
    return List.of(dotted.split("\\.", -1));
  }

  /** Reads {@code text} as names, which may hold spaces and hyphens, or else as an expression. */
  Syntax syntaxOf(String text, Context at) {
    var names = split(text.strip());
    if (isKnown(names, at) && !isSubtraction(text, at)) {
      return new Syntax.Path(names);
    }
    try {
      return ExpressionParser.parse(text);
    } catch (SyntaxException e) {
      if (ONLY_NAMES.matcher(text).matches()) {
        return new Syntax.Path(names);
      }
      throw at.invalid(
          "bad_expression",
          Names.capitalize(e.getMessage()) + ".",
          "Expressions use CEL's syntax, as in quantity * unitPrice > 100 && status != 'open'.");
    }
  }

  private boolean isKnown(List<String> names, Context at) {
    return at.alias(String.join(".", names)) != null
        || resolution.names.isPath(at.row().entity(), names);
  }

  /** Names match whatever their hyphens, but "-tax" is not tax, nor "net - tax" netTax. */
  private boolean isSubtraction(String text, Context at) {
    try {
      return MINUS.matcher(text).find() && isOfKnownNames(ExpressionParser.parse(text), at);
    } catch (SyntaxException e) {
      return false;
    }
  }

  private boolean isOfKnownNames(Syntax syntax, Context at) {
    return syntax instanceof Syntax.Call call
        ? call.arguments().stream().allMatch(argument -> isOfKnownNames(argument, at))
        : !(syntax instanceof Syntax.Path path) || isKnown(path.names(), at);
  }

  /** Follows a path to one value: a list on the way has to belong to an enclosing aggregate. */
  End toValue(List<String> names, Context at) {
    return walk(names, at, (from, list, lastList) -> enter(from, list, lastList, at));
  }

  Row enter(Row from, Member.Relationship list, boolean lastList, Context at) {
    var aggregation = at.aggregation();
    if (aggregation == null) {
      throw notOneValue(from, list, at);
    }
    return aggregation.bind(from, list, lastList, at);
  }

  static RuntimeException notOneValue(Row from, Member.Relationship list, Context at) {
    return at.invalid(
        "to_many_path",
        from.entity().name()
            + "."
            + list.name()
            + " is a list, so a path through it has no single value.",
        "Filter with {\"%1$s\": {\"some\": {…}}} or %1$s.exists(x, …), aggregate with count(%1$s) or sum(%1$s.…), or start from the resource that it lists."
            .formatted(list.name()));
  }

  End walk(List<String> path, Context at, Crossing crossing) {
    var variable = at.variable(path.getFirst());
    var row = variable == null ? at.row() : variable;
    var names = variable == null ? path : path.subList(1, path.size());
    if (names.isEmpty()) {
      throw at.invalid(
          "not_a_value",
          Names.quote(path.getFirst()) + " is a row, not a value.",
          "Name one of its fields.");
    }
    var members = members(row.entity(), names, at);
    int lastList = -1;
    var entity = row.entity();
    var lists = new boolean[members.size()];
    for (int i = 0;
        i < members.size() && members.get(i) instanceof Member.Relationship relationship;
        i++) {
      lists[i] = resolution.model.isMany(entity, relationship);
      lastList = lists[i] ? i : lastList;
      entity = resolution.model.target(entity, relationship);
    }
    for (int i = 0; i < members.size() - 1; i++) {
      var relationship = (Member.Relationship) members.get(i);
      row =
          lists[i]
              ? crossing.cross(row, relationship, i == lastList)
              : resolution.join(row, relationship, at);
    }
    return new End(
        row, members.getLast(), String.join(".", members.stream().map(Member::name).toList()));
  }

  /** The member that a path ends in, found without joining anything. */
  Member last(List<String> path, Context at) {
    var variable = at.variable(path.getFirst());
    return variable == null || path.size() == 1
        ? members(at.row().entity(), path, at).getLast()
        : members(variable.entity(), path.subList(1, path.size()), at).getLast();
  }

  List<Member> members(Entity start, List<String> names, Context at) {
    var members = new ArrayList<Member>();
    var entity = start;
    for (var name : names) {
      if (!members.isEmpty()) {
        if (!(members.getLast() instanceof Member.Relationship relationship)) {
          throw at.invalid(
              "not_a_relationship",
              entity.name()
                  + "."
                  + members.getLast().name()
                  + " is not a relationship, so it has no "
                  + Names.quote(name)
                  + ".",
              members.getLast() instanceof Member.Field field && field.type().is(Type.Kind.JSON)
                  ? "For a part of the document, use jsonText(%s, 'key', 'inner') or jsonNumber in an expression."
                      .formatted(field.name())
                  : "End the path at " + Names.quote(members.getLast().name()) + ".");
        }
        entity = resolution.model.target(entity, relationship);
      }
      members.add(resolution.names.member(entity, name, at.path()));
    }
    return members;
  }

  boolean isList(End end) {
    return end.member() instanceof Member.Relationship relationship
        && resolution.model.isMany(end.row().entity(), relationship);
  }
}
