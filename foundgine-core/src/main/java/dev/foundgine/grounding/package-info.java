/** Turns a phrase into an intent, a question or a list of unknown words, with no language model. */
package dev.foundgine.grounding;
