/** The engine as MCP tools, for any transport that can name its caller. */
package dev.foundgine.server.mcp;
