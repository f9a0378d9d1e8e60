/**
 * What a server shows of itself: metrics, traces and the decision log. Each library is named by one
 * class, so that it is loaded only if it is used.
 */
package dev.foundgine.cli.telemetry;
