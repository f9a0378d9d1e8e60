/** Shows a policy to its author: runs cases against it, and lists what it grants. */
package dev.foundgine.cli.policy;
