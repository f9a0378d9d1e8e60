package dev.foundgine.samples.workload;

/** The workload could not run at all. The message names the cause. */
public final class WorkloadException extends RuntimeException {
  private static final long serialVersionUID = 1;

  WorkloadException(String message) {
    super(message);
  }

  WorkloadException(String message, Throwable cause) {
    super(message + ": " + cause, cause);
  }
}
