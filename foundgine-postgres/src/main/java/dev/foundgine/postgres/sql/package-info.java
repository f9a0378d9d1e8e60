/** Compiles an ExecutionIR into one parameterized statement, and reads its result. */
package dev.foundgine.postgres.sql;
