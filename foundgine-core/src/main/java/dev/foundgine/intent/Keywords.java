package dev.foundgine.intent;

import dev.foundgine.syntax.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The keys of a read, in their proper spelling. */
public final class Keywords {
  public static final List<String> OF_INTENT =
      List.of(
          "operation",
          "resource",
          "select",
          "where",
          "orderBy",
          "limit",
          "after",
          "groupBy",
          "aggregate",
          "having",
          "window",
          "explain");

  /** Those of a relationship in {@code select}. */
  public static final List<String> OF_NESTED =
      List.of("select", "where", "orderBy", "limit", "recurse", "from");

  private static final Map<String, String> SPELLINGS = new HashMap<>();

  static {
    Stream.concat(OF_INTENT.stream(), OF_NESTED.stream())
        .forEach(keyword -> SPELLINGS.put(Names.normalize(keyword), keyword));
    SPELLINGS.put("rootentity", "resource");
  }

  private Keywords() {}

  /** The keyword that {@code key} stands for, or else the key itself. */
  static String spelled(String key) {
    return SPELLINGS.getOrDefault(Names.normalize(key), key);
  }
}
