/** A model as GraphQL types, what each of their fields means in an intent, and a role's schema. */
package dev.foundgine.server.graphql.schema;
