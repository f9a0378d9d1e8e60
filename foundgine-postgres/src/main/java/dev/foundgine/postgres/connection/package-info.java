/** Connections to PostgreSQL: URLs, TLS, pools, session settings and deadlines. */
package dev.foundgine.postgres.connection;
