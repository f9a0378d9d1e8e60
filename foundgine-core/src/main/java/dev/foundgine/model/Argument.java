package dev.foundgine.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One argument of a named capability.
 *
 * @param parts the members of an argument that is an object or a list of objects, whose type is
 *     then {@code json} or {@code json[]}
 */
public record Argument(
    String name,
    Type type,
    boolean optional,
    @Nullable String description,
    Member.Vocabulary vocabulary,
    List<Argument> parts) {}
