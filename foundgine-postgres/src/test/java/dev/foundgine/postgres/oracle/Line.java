package dev.foundgine.postgres.oracle;

import dev.foundgine.postgres.oracle.Expressions.Bindings;
import java.util.Map;

/** A row or a group on its way into an answer, with the columns that it has so far. */
record Line(Bindings source, Map<String, Object> columns) {}
