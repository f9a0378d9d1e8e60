/** Turns an authorized graph into a plan, by a short list of rewrites. */
package dev.foundgine.plan;
