package dev.foundgine.grounding;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Formula;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Names;
import dev.foundgine.syntax.Syntax;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value that rows are shown with, ordered by, grouped by or compared on. */
sealed interface Quantity {
  /** Its key in an answer. */
  String name();

  Type type();

  /** A field of the row, or of one that a route leads to. */
  record Path(Route route, Member.Field field) implements Quantity {
    public Path {
      route = new Route(route.from(), route.hops(), 0);
    }

    static Path of(Entity entity, Member.Field field) {
      return new Path(Route.at(entity), field);
    }

    @Override
    public String name() {
      return route.path(field.name());
    }

    @Override
    public Type type() {
      return field.type();
    }
  }

  /** The day, week, month, quarter or year of a date. */
  record Bucket(String name, Path date) implements Quantity {
    @Override
    public Type type() {
      return Type.DATE;
    }
  }

  /** A value that is taken over many rows: those at the end of {@link #list}. */
  sealed interface Aggregate extends Quantity {
    List<Model.Hop> list();

    /** The same over only the rows that meet {@code more}, which starts where the list does. */
    Aggregate narrowed(Condition more);
  }

  /** A function of a field, or with none a count of the rows. */
  record Total(String function, Route route, Member.@Nullable Field field, Condition narrowing)
      implements Aggregate {
    static Total count(Route route, Condition narrowing) {
      return new Total("count", route, null, narrowing);
    }

    static Total of(String function, Path path) {
      return new Total(function, path.route(), path.field(), Condition.always());
    }

    @Override
    public String name() {
      if (field == null) {
        return route.isEmpty() ? "count" : route.hops().getLast().join().name() + "Count";
      }
      var prefix =
          switch (function) {
            case "sum" -> field.name().startsWith("total") ? "sumOf" : "total";
            case "avg" -> "average";
            case "countDistinct" -> "distinct";
            default -> function;
          };
      return prefix + Names.capitalize(field.name());
    }

    @Override
    public Type type() {
      return field != null && function.matches("min|max") ? field.type() : Type.DECIMAL;
    }

    @Override
    public List<Model.Hop> list() {
      return route.hops();
    }

    @Override
    public Total narrowed(Condition more) {
      return new Total(function, route, field, Condition.all(List.of(narrowing, more)));
    }
  }

  /** A measure or ranking of the entity at the end of {@code route}. */
  record Defined(
      Route route, Member member, Formula formula, List<Model.Hop> list, Condition narrowing)
      implements Aggregate {
    static Defined of(Model model, Route route, Member member, Formula formula) {
      var list = Lists.join(route.hops(), listOf(model, route.to(), formula.syntax()));
      return new Defined(route, member, formula, list, Condition.always());
    }

    /** The longest run of relationships in a formula that passes through a list. */
    private static List<Model.Hop> listOf(Model model, Entity entity, Syntax syntax) {
      if (syntax instanceof Syntax.Call call) {
        return call.arguments().stream()
            .map(argument -> listOf(model, entity, argument))
            .max(Comparator.comparingInt(List::size))
            .orElse(List.of());
      }
      var hops = new ArrayList<Model.Hop>();
      for (var name : syntax instanceof Syntax.Path path ? path.names() : List.<String>of()) {
        var owner = hops.isEmpty() ? entity : hops.getLast().to();
        var member = owner.members().meanings(name).stream().findFirst().orElse(null);
        if (member instanceof Member.Relationship relationship) {
          hops.addAll(model.hops(owner, relationship));
        } else if (member instanceof Member.Measure measure) {
          hops.addAll(listOf(model, owner, measure.formula().syntax()));
        }
      }
      return hops.stream().anyMatch(hop -> hop.join().many()) ? hops : List.of();
    }

    @Override
    public String name() {
      return member instanceof Member.Ranking ? "rankValue" : member.name();
    }

    @Override
    public Type type() {
      return Type.DECIMAL;
    }

    @Override
    public Defined narrowed(Condition more) {
      return new Defined(route, member, formula, list, Condition.all(List.of(narrowing, more)));
    }
  }

  /** The average, over all rows, of a total of each: "average number of orders per customer". */
  record Average(Total each) implements Quantity {
    @Override
    public String name() {
      return "average" + Names.capitalize(each.name());
    }

    @Override
    public Type type() {
      return Type.DECIMAL;
    }
  }
}
