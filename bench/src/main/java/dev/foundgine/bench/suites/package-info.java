/** Suites that look closely at one subject, beside its SQL. */
package dev.foundgine.bench.suites;
