/** What a host may learn about each request: names, codes, counts and times, and never a value. */
package dev.foundgine.observation;
