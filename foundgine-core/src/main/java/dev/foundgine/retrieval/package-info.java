/** Settles picks: finds their candidates by authorized reads, and decides or asks. */
package dev.foundgine.retrieval;
