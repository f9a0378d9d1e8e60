/** What Jazzer feeds with made-up input, and what has to hold of the outcome. */
package dev.foundgine.server.fuzz;
