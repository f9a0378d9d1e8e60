package dev.foundgine.model;

/** Something wrong in a model, and how to mend it. A model with only warnings can be served. */
public record Fault(Severity severity, Location at, String message, String mend) {

  public enum Severity {
    ERROR,
    WARNING
  }

  public static Fault error(Location at, String message, String mend) {
    return new Fault(Severity.ERROR, at, message, mend);
  }

  public static Fault warning(Location at, String message, String mend) {
    return new Fault(Severity.WARNING, at, message, mend);
  }

  public boolean isError() {
    return severity == Severity.ERROR;
  }

  @Override
  public String toString() {
    return at + ": " + (isError() ? "error" : "warning") + ": " + message + " " + mend;
  }
}
