/** Checks a GraphQL document, and translates its root fields into intents. */
package dev.foundgine.server.graphql.document;
