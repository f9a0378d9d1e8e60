/** Who is asking, and from where. Nothing here reads a request's body. */
package dev.foundgine.server.identity;
