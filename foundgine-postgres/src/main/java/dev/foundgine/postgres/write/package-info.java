/** Transactions, the checks that only the database can make of a write, and the ledger. */
package dev.foundgine.postgres.write;
