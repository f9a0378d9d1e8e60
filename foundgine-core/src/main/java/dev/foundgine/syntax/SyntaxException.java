package dev.foundgine.syntax;

/** Text that is not what it has to be. The message names the cause, for whoever wrote the text. */
public final class SyntaxException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public SyntaxException(String message) {
    super(message, null, false, false);
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
