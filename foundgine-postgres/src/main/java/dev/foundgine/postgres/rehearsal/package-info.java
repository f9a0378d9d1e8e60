/** Runs requests for real, inside one transaction that cannot commit. */
package dev.foundgine.postgres.rehearsal;
