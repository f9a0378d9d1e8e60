package dev.foundgine.model;

import java.util.List;
import java.util.stream.Collectors;

/** A model that cannot be served. The message lists every fault, one a line. */
public final class ModelException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient List<Fault> faults;

  public ModelException(List<Fault> faults) {
    super(faults.stream().map(Fault::toString).collect(Collectors.joining("\n")));
    this.faults = List.copyOf(faults);
  }

  public List<Fault> faults() {
    return faults;
  }
}
