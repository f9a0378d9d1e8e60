/** The verifier, the gate, and what a provider has to do. */
package dev.foundgine.execution;
