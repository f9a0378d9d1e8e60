/** The typed operator tree that every stage from resolution to the provider works on. */
package dev.foundgine.graph;
