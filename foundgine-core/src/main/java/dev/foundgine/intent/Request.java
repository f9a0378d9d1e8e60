package dev.foundgine.intent;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An intent, split into its shape and its values.
 *
 * @param limit the page size as it was sent
 * @param actor who the body says is asking, which is only ever compared
 */
public record Request(
    Shape shape,
    List<Object> values,
    @Nullable Object limit,
    @Nullable String after,
    boolean explain,
    @Nullable Object actor) {}
