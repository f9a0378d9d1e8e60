package dev.foundgine.intent;

import dev.foundgine.answer.Refusal;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import dev.foundgine.syntax.SyntaxException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Splits an intent into shape and values. It runs on every request and needs no model: whether the
 * shape makes sense is decided once, by the resolver.
 */
public final class IntentReader {

  private static final Set<String> NAMING_KEYS = Set.of("expr", "rank", "via");

  private static final int NODE_SIZE = 32;

  private final Set<String> predicateWords;
  private final List<Object> values = new ArrayList<>();
  private int size;
  private int depth;

  private IntentReader(Set<String> predicateWords) {
    this.predicateWords = predicateWords;
  }

  /**
   * Reads one intent.
   *
   * @param predicateWords see {@link #predicateWords}
   */
  public static Request read(
      Map<String, ? extends @Nullable Object> intent, Set<String> predicateWords) {
    var reader = new IntentReader(predicateWords);
    var entries = new ArrayList<Node.Entry>();
    Object limit = null;

    String after = null;

    for (var member : keywordsOf(intent)) {
      var value = member.getValue();
      switch (member.getKey()) {
        case "limit" -> limit = value;

        case "after" -> after = "".equals(value) ? null : String.valueOf(value);

        default -> entries.add(reader.clause(member.getKey(), value));
      }
    }
    var shape = new Shape(new Node.Obj(entries), after != null, reader.size);
    return new Request(shape, reader.values, limit, after);
  }

  /** The normalized words that some field of {@code model} takes as the name of a predicate. */
  public static Set<String> predicateWords(Model model) {
    var words = new HashSet<String>();
    for (var entity : model.entities().all()) {
      for (var predicate : entity.members(Member.Predicate.class)) {
        if (predicate.valueOf() != null) {
          words.add(Names.normalize(predicate.name()));
          predicate
              .declaration()
              .aliases()
              .forEach(alias -> words.add(Names.normalize(alias.name())));
        }
      }
    }
    return words;
  }

  /** The members that are not null, under their proper spelling, in an order of their own. */
  private static List<Map.Entry<String, Object>> keywordsOf(Map<?, ?> query) {
    var members = new ArrayList<Map.Entry<String, Object>>(query.size());
    query.forEach(
        (key, value) -> {
          if (value != null) {
            members.add(Map.entry(Keywords.spelled(key.toString()), value));
          }
        });
    members.sort(Map.Entry.comparingByKey());
    for (int i = 1; i < members.size(); i++) {
      var key = members.get(i).getKey();
      if (key.equals(members.get(i - 1).getKey())) {
        throw Refusal.invalid(
            "repeated_key", key, Names.quote(key) + " is given twice.", "Keep one.");
      }
    }
    return members;
  }

  private Node.Entry clause(String key, Object given) {
    var value = unstringify(key, given);
    var node =
        switch (key) {
          case "where", "having", "limit" -> filter(value);
          case "select" -> selection(value);
          default -> Names.normalize(key).endsWith("rank") ? filter(value) : verbatim(value);
        };
    size += key.length();
    return new Node.Entry(key, node);
  }

  /** Some MCP clients send an object or a list as a string of JSON. */
  public static @Nullable Object unstringify(String key, Object value) {
    if (value instanceof String text
        && (text.stripLeading().startsWith("{") || text.stripLeading().startsWith("["))) {
      try {
        return Json.parse(text);
      } catch (SyntaxException e) {
        throw Refusal.invalid(
            "malformed_json",
            key,
            Names.quote(key) + " is a string that is not JSON: " + e.getMessage() + ".",
            "Send it as an object or a list.");
      }
    }
    return value;
  }

  private Node selection(@Nullable Object value) {
    return switch (value) {
      case List<?> items -> array(items, this::selection);
      case Map<?, ?> named ->
          object(
              named,
              false,
              (name, member) ->
                  member instanceof Map<?, ?> nested ? nestedQuery(nested) : selection(member));
      case null, default -> verbatim(value);
    };
  }

  private Node nestedQuery(Map<?, ?> query) {
    var entries = new ArrayList<Node.Entry>();
    keywordsOf(query).forEach(member -> entries.add(clause(member.getKey(), member.getValue())));
    return new Node.Obj(entries);
  }

  private Node filter(@Nullable Object value) {
    size += NODE_SIZE;
    return switch (value) {
      case null -> verbatim(null);
      case Boolean flag -> verbatim(flag);
      case String word when isPredicateWord(word) -> verbatim(word);
      case Map<?, ?> members ->
          object(
              members,
              true,
              (key, member) ->
                  member instanceof String && NAMING_KEYS.contains(Names.normalize(key))
                      ? verbatim(member)
                      : filter(member));
      case List<?> items ->
          items.stream().anyMatch(item -> item instanceof Map || item instanceof List)
              ? array(items, this::filter)
              : list(items);
      default -> new Node.Slot(keep(value));
    };
  }

  private Node list(List<?> items) {
    if (items.isEmpty()) {
      return new Node.Arr(List.of());
    }
    boolean hasNull = false;
    var words = new TreeSet<String>();
    for (var item : items) {
      hasNull |= item == null;
      if (item instanceof String word && isPredicateWord(word)) {
        words.add(Names.normalize(word));
      }
    }
    return new Node.ListSlot(keep(items), hasNull, List.copyOf(words));
  }

  private Node verbatim(@Nullable Object value) {
    size += NODE_SIZE + (value instanceof String text ? text.length() : 0);
    return switch (value) {
      case Map<?, ?> members -> object(members, false, (key, member) -> verbatim(member));
      case List<?> items -> array(items, this::verbatim);
      case null, default -> new Node.Literal(value);
    };
  }

  private boolean isPredicateWord(String word) {
    return !predicateWords.isEmpty() && predicateWords.contains(Names.normalize(word));
  }

  private int keep(Object value) {
    values.add(value);
    return values.size() - 1;
  }

  private interface MemberReader {
    Node read(String key, @Nullable Object value);
  }

  private Node object(Map<?, ?> members, boolean unordered, MemberReader reader) {
    descend();
    var given = new ArrayList<Map.Entry<?, ?>>(members.entrySet());
    if (unordered) {
      given.sort(Comparator.comparing(member -> member.getKey().toString()));
    }
    var entries = new ArrayList<Node.Entry>(given.size());
    for (var member : given) {
      var key = member.getKey().toString();
      size += key.length();
      entries.add(new Node.Entry(key, reader.read(key, member.getValue())));
    }
    depth--;
    return new Node.Obj(entries);
  }

  private Node array(List<?> items, Function<@Nullable Object, Node> reader) {
    descend();
    var nodes = new ArrayList<Node>(items.size());
    items.forEach(item -> nodes.add(reader.apply(item)));
    depth--;
    return new Node.Arr(nodes);
  }

  private void descend() {
    if (++depth > Json.MAX_NESTING) {
      throw Refusal.limit(
          "depth",
          "",
          "The intent nests more than " + Json.MAX_NESTING + " levels deep.",
          "Flatten it.");
    }
  }
}
