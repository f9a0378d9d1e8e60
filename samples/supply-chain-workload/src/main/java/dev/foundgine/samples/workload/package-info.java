/**
 * Judges the supply-chain sample from outside, given its MCP URL and its database's. It shares no
 * code with the server, so the two cannot share a mistake. Start at {@code Workload}.
 */
package dev.foundgine.samples.workload;
