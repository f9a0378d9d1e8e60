/** Tells a caller what its role may ask for. */
package dev.foundgine.discovery;
