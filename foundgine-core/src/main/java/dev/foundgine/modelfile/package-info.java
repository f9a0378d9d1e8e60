/** Reads and checks a model file, and reports all of its faults at once. */
package dev.foundgine.modelfile;
