/** Runs a throwaway PostgreSQL for the demo and the tests, on Linux and macOS. */
package dev.foundgine.embedded;
