/**
 * Splits a request into the shape that decides its statement and the values that are bound to it.
 */
package dev.foundgine.intent;
