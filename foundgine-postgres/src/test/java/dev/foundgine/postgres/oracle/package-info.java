/**
 * The second opinion: an in-memory {@link dev.foundgine.postgres.oracle.Evaluator} of the read
 * language, generators of models, rows, roles and intents, and the properties that hold the engine
 * to them. Of the engine, the evaluator uses only the parsed model and the expression parser.
 */
package dev.foundgine.postgres.oracle;
