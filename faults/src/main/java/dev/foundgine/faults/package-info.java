/** The fault suite. It knows the product only as a process that answers over HTTP. */
package dev.foundgine.faults;
