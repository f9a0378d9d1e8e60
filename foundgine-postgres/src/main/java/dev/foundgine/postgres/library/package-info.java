/** Embeds Foundgine in an application, with no server. Start at {@link Foundgine}. */
package dev.foundgine.postgres.library;
