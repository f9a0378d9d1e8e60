package dev.foundgine.ledger;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A write that waits, or waited, for another actor's decision.
 *
 * @param subject a digest of the request, its preview and the caller's authority: all that is
 *     approved
 * @param approvers the roles that may decide
 * @param details the preview, and what the request put on record, as JSON
 */
public record Approval(
    UUID id,
    @Nullable String tenant,
    String actor,
    String role,
    String subject,
    List<String> approvers,
    String details,
    State state,
    @Nullable String decidedBy,
    Instant requestedAt,
    Instant expiresAt) {

  public enum State {
    PENDING,
    APPROVED,
    REJECTED,
    USED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Approval moved(State to, @Nullable String by) {
    return new Approval(
        id, tenant, actor, role, subject, approvers, details, to, by, requestedAt, expiresAt);
  }
}
