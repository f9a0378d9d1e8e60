/** Writes a page of rows as JSON, with its cursor and evidence, within the limits of an answer. */
package dev.foundgine.result;
