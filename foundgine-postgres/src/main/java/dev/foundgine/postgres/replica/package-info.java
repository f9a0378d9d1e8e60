/** Sends reads to streaming replicas, when they would answer as the primary does. */
package dev.foundgine.postgres.replica;
