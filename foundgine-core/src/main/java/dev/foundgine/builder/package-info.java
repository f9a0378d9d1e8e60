/**
 * Declares a model in Java. The builders write the document that a model file would be, and the
 * file's own reader checks it; so each method means what the key of its name does there.
 */
package dev.foundgine.builder;
