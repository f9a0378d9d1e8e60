/** The public API, and the only place that runs the stages in order. */
package dev.foundgine.engine;
