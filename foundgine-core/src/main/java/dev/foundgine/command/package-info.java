/** The API for capabilities that are written in Java. */
package dev.foundgine.command;
