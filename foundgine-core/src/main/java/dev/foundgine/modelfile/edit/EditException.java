package dev.foundgine.modelfile.edit;

/** A change was not made. The message names the cause. */
public final class EditException extends RuntimeException {
  private static final long serialVersionUID = 1;

  EditException(String message) {
    super(message);
  }
}
