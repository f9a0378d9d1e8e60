/** What Foundgine keeps in the database about writes: receipts and approvals. */
package dev.foundgine.ledger;
