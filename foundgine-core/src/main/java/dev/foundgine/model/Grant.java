package dev.foundgine.model;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a role may read of one entity.
 *
 * @param allFields whether it covers every field that is not sensitive
 * @param named the members that it lists, by their declared names
 * @param conditions the rule under which each of some named fields is shown
 * @param where the rule that a row has to meet
 * @param via a relationship that has to reach a row that the role may read
 */
public record Grant(
    boolean allFields,
    Set<String> named,
    Map<String, Formula> conditions,
    @Nullable Formula where,
    Member.@Nullable Relationship via,
    Location at) {

  public boolean restrictsRows() {
    return where != null || via != null;
  }
}
