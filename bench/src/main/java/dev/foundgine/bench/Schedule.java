package dev.foundgine.bench;

import java.time.Duration;

/**
 * How long a run takes.
 *
 * @param slice for one side in one round
 */
record Schedule(int rounds, Duration slice, Duration warmUp) {}
