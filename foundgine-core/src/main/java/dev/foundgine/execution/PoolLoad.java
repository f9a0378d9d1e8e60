package dev.foundgine.execution;

/**
 * One pool of connections at this moment.
 *
 * @param busy how many of the {@code open} connections are in use
 * @param waiting the requests that have none yet
 */
public record PoolLoad(String name, int limit, int open, int busy, int waiting) {}
