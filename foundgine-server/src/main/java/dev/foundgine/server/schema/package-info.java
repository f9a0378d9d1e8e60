/** JSON Schemas of what a caller sends, for MCP's tools and for the OpenAPI document. */
package dev.foundgine.server.schema;
