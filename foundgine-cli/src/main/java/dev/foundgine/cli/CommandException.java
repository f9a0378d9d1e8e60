package dev.foundgine.cli;

/** Ends a command with exit code 1. The message names the cause, and is all that the user sees. */
final class CommandException extends RuntimeException {
  private static final long serialVersionUID = 1;

  CommandException(String message) {
    super(message);
  }
}
