package dev.foundgine.ledger;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The record of one committed write: its entry in the ledger and in the audit trail.
 *
 * @param request the request, as JSON
 * @param authority a digest of the caller and the policy, which says whether either has changed
 * @param rows the keys of the rows that it changed, as JSON
 * @param answer the answer without its receipt, as JSON
 * @param claims what the request put on record, as JSON
 */
public record Receipt(
    UUID id,
    Instant at,
    @Nullable String tenant,
    String actor,
    String role,
    String idempotencyKey,
    String request,
    String requestDigest,
    String claims,
    String authority,
    String planFingerprint,
    String binding,
    int affected,
    String rows,
    @Nullable String approvedBy,
    String answer) {}
