/** The PostgreSQL provider. */
package dev.foundgine.postgres;
