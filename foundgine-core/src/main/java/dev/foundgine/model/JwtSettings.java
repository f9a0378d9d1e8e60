package dev.foundgine.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The model's {@code auth.jwt}. Each claim is a name in the token, or a path of names with dots.
 *
 * @param jwks a URL, or a file's path as it stands from the working directory; null to find the
 *     keys through the issuer's discovery document
 * @param attributeClaims the claim that each of the caller's attributes comes from
 */
public record JwtSettings(
    String issuer,
    String audience,
    @Nullable String jwks,
    String actorClaim,
    String roleClaim,
    String tenantClaim,
    Map<String, String> attributeClaims,
    Location at) {}
