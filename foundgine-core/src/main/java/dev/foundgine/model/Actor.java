package dev.foundgine.model;

import org.jspecify.annotations.Nullable;

/**
 * A caller that the model knows.
 *
 * @param tokenSha256 the digest of its bearer token, in lower-case hex
 */
public record Actor(Caller caller, @Nullable String tokenSha256) {}
