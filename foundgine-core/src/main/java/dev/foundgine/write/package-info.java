/** Runs writes: each in one transaction with its checks, its approval and its receipt. */
package dev.foundgine.write;
