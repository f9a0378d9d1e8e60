/** Prepares a read once for each role and shape, and runs it for each request. */
package dev.foundgine.read;
