/** The GraphQL door: it takes a request over HTTP, and asks the engine once for each root field. */
package dev.foundgine.server.graphql;
