/** Named capabilities: checks a call's arguments, and fills a template with them. */
package dev.foundgine.capability;
