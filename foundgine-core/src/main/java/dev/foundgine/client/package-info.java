/** For Java callers and commands: builds intents, and reads rows into records. */
package dev.foundgine.client;
