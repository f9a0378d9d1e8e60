/** Shows what each stage of a request received and produced, for {@code explain}. */
package dev.foundgine.trace;
