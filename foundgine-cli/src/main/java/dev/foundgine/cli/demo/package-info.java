/** What the demo asks of the supply-chain sample, and how it shows that in a terminal. */
package dev.foundgine.cli.demo;
