package dev.foundgine.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a request says about itself. A claim can only narrow the request or go on its record.
 *
 * @param values for each claim that a field declares, the value that rows have to have
 * @param forTheRecord {@code reason} and {@code changeTicket}
 */
public record Claims(
    boolean readOnly,
    int maxRows,
    @Nullable Instant notAfter,
    Map<String, Object> values,
    Map<String, String> forTheRecord) {
  public static final Claims NONE = new Claims(false, Integer.MAX_VALUE, null, Map.of(), Map.of());
  public static final List<String> FOR_THE_RECORD = List.of("reason", "changeTicket");

  /** Normalized names that say who is asking, which only the token may. */
  public static final Set<String> OF_IDENTITY =
      Set.of(
          "actor",
          "actorid",
          "caller",
          "id",
          "sub",
          "subject",
          "user",
          "userid",
          "role",
          "roles",
          "tenant",
          "tenantid",
          "alltenants",
          "attributes",
          "identity");

  /** Normalized names that no field may declare. */
  public static final Set<String> RESERVED =
      Stream.concat(
              OF_IDENTITY.stream(),
              Stream.of("scope", "maxrows", "notafter", "reason", "changeticket"))
          .collect(Collectors.toUnmodifiableSet());
}
