package dev.foundgine.intent;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An intent, split into its shape and its values.
 *
 * @param limit the page size as it was sent
 */
public record Request(
    Shape shape, List<Object> values, @Nullable Object limit, @Nullable String after) {}
