/** The table of speed targets, one part for each kind of row. */
package dev.foundgine.bench.targets;
