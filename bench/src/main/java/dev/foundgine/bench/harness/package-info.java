/** What every suite is built from: databases, servers, requests, load and tables. */
package dev.foundgine.bench.harness;
