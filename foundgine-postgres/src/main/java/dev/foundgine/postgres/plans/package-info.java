/**
 * Decides when a read can run on a plan that PostgreSQL has kept, instead of being planned again.
 */
package dev.foundgine.postgres.plans;
