/** Writes the engine's answers as a GraphQL response, without decoding their values. */
package dev.foundgine.server.graphql.response;
