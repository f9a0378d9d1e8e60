package dev.foundgine.server;

import org.jspecify.annotations.Nullable;

/**
 * Where a server listens.
 *
 * @param port 0 takes any free port
 * @param demoActor the actor for requests that carry no token; allowed on loopback only
 */
public record ServerSettings(String host, int port, @Nullable String demoActor) {}
