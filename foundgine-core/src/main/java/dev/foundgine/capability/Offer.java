package dev.foundgine.capability;

import dev.foundgine.model.Argument;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A named capability, as a door presents it.
 *
 * @param arguments its own. A write also takes {@code idempotencyKey} and {@code dryRun}, a read
 *     also {@code after}, and any call {@code claims}.
 * @param requires the claims that a call has to carry
 */
public record Offer(
    String name,
    @Nullable String description,
    List<Argument> arguments,
    boolean writes,
    Set<String> requires) {}
