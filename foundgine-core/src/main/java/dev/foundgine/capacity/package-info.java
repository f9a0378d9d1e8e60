/** Divides the heap among its uses, and each share among the actors. */
package dev.foundgine.capacity;
