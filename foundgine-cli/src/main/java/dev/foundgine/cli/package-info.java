/**
 * The {@code foundgine} command: a class for each subcommand, wiring the other modules together.
 */
package dev.foundgine.cli;
