/** An application that embeds Foundgine. Its tests are the examples of docs/java.md. */
package dev.foundgine.samples.embedded;
