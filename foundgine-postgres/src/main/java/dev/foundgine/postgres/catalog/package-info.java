/** What the database says about its tables, and whether a model agrees with it. */
package dev.foundgine.postgres.catalog;
