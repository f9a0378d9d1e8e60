/** Resolves a shape against the model into an operation graph. It applies no policy. */
package dev.foundgine.resolution;
