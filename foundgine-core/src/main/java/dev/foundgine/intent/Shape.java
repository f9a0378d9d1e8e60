package dev.foundgine.intent;

/**
 * Everything about a request that changes its statement.
 *
 * @param continued whether it carries a cursor
 * @param size roughly how much memory it takes
 */
public record Shape(Node.Obj query, boolean continued, int size) {}
