/** Every feature through every door, on small and large inputs. */
package dev.foundgine.bench.wide;
