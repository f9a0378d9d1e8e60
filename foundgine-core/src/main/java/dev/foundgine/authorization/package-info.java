/** The one place for policy: constrains every scan and checks every mention of a field. */
package dev.foundgine.authorization;
