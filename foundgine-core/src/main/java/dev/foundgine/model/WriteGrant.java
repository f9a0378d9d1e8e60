package dev.foundgine.model;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a role may write of one entity.
 *
 * @param where the rule that a row has to meet before and after
 * @param cascade the paths of relationships along which the database may carry a write on
 */
public record WriteGrant(
    @Nullable Fields create,
    @Nullable Fields update,
    boolean delete,
    @Nullable Formula where,
    Set<List<Member.Join>> cascade,
    @Nullable Approval approval,
    Location at) {

  /**
   * The fields of one operation.
   *
   * @param writable those that the caller may give
   * @param set those that the server sets, and to what
   */
  public record Fields(Set<Member.Stored> writable, Map<Member.Stored, Formula> set) {}

  /**
   * Who else has to agree.
   *
   * @param when null for always
   * @param by the names of the roles that may decide
   * @param expires how long a request waits for its decision and its use
   */
  public record Approval(@Nullable Formula when, Set<String> by, Duration expires) {}

  /** What an unrestricted role has. */
  static WriteGrant everything(Entity entity) {
    var fields =
        new Fields(
            Set.copyOf(
                entity.members(Member.Stored.class).stream()
                    .filter(field -> !entity.isTenantField(field))
                    .toList()),
            Map.of());
    return new WriteGrant(fields, fields, true, null, Set.of(), null, entity.at());
  }
}
