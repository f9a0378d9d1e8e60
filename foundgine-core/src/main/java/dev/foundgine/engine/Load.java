package dev.foundgine.engine;

import dev.foundgine.execution.PoolLoad;
import java.util.List;

/**
 * How busy an engine is with the model in force.
 *
 * @param running the requests under way
 * @param shapes the prepared shapes in the cache
 */
public record Load(int running, long shapes, List<PoolLoad> pools) {}
