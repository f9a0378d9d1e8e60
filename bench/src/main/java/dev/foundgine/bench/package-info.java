/** The benchmark. It knows Foundgine only as a command and its routes. */
package dev.foundgine.bench;
