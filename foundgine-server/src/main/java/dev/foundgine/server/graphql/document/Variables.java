package dev.foundgine.server.graphql.document;

import dev.foundgine.answer.Refusal;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Limits;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables of one request, which fill the blanks in its intents. */
public final class Variables {

  /**
   * A variable's place in an intent.
   *
   * @param inFilter whether to leave it out would change which rows are meant
   * @param required whether null is no value here
   */
  record Blank(String name, boolean inFilter, boolean required) {
    Blank asRequired() {
      return new Blank(name, inFilter, true);
    }
  }

  private final Map<String, @Nullable Object> values;
  private final Limits limits;
  private int room;

  /** {@code values} has no entry for a variable that is unset. */
  Variables(Map<String, @Nullable Object> values, Limits limits) {
    this.values = values;
    this.limits = limits;
    this.room = limits.get(Limit.REQUEST_BYTES);
  }

  /**
   * A copy of {@code template} with values in its blanks. An unset variable takes its member with
   * it, as GraphQL has it, except in a filter.
   *
   * @throws Refusal if a filter would lose a part, or the request grows too large
   */
  public Map<String, @Nullable Object> fill(Map<?, ?> template) {
    var members = new LinkedHashMap<String, @Nullable Object>();
    template.forEach(
        (key, member) -> {
          var value = filled(member);
          if (!(member instanceof Blank blank) || values.containsKey(blank.name())) {
            members.put(key.toString(), value);
          }
          spend(key.toString().length());
        });
    return members;
  }

  /** The values of those of {@code names} that are set. */
  public Map<String, @Nullable Object> only(Collection<String> names) {
    var some = new HashMap<String, @Nullable Object>();
    for (var name : names) {
      if (values.containsKey(name)) {
        some.put(name, values.get(name));
      }
    }
    return some;
  }

  private @Nullable Object filled(@Nullable Object template) {
    spend(template instanceof String text ? text.length() + 1 : 1);
    return switch (template) {
      case Blank blank -> filled(valueOf(blank));
      case Map<?, ?> members -> fill(members);
      case List<?> items -> {
        var copy = new ArrayList<@Nullable Object>(items.size());
        items.forEach(item -> copy.add(filled(item)));
        yield copy;
      }
      case null, default -> template;
    };
  }

  private @Nullable Object valueOf(Blank blank) {
    var value = values.get(blank.name());
    if (value == null && blank.inFilter() && !values.containsKey(blank.name())) {
      var name = "$" + blank.name();
      throw Refusal.invalid(
          "unset_variable",
          name,
          Names.quote(name) + " is not set, and the filter would mean other rows without it.",
          "Send a value, or declare a default such as = {} or = null.");
    }
    if (value == null && blank.required()) {
      throw Inputs.bad("$" + blank.name(), "needs a value");
    }
    return value;
  }

  private void spend(int size) {
    room -= size;
    if (room < 0) {
      throw tooLarge(limits);
    }
  }

  static Refusal tooLarge(Limits limits) {
    return limits.exceeded(
        Limit.REQUEST_BYTES,
        "",
        "With its fragments and variables written out, the request has more bytes",
        "Split it.");
  }
}
