/** An application's entities, policy and limits, as immutable values. */
package dev.foundgine.model;
