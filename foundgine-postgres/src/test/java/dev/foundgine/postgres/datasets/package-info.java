/** Checks on public sample databases, which are not part of the repository. */
package dev.foundgine.postgres.datasets;
