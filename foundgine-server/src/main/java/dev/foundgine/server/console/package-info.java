/** The console: static files that call the same routes as any other client. */
package dev.foundgine.server.console;
