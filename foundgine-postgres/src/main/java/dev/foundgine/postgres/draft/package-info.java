/** Drafts a model file from a database's catalog. */
package dev.foundgine.postgres.draft;
