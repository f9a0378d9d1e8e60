/** The routes: HTTP requests to callers and intents, and answers to HTTP responses. */
package dev.foundgine.server.http;
