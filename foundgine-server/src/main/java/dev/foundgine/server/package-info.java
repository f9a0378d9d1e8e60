/** Starts and stops the network doors of an engine. */
package dev.foundgine.server;
