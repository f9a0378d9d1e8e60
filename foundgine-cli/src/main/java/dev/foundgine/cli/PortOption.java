package dev.foundgine.cli;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The {@code --port} option, as a mixin. */
final class PortOption {
  @Option(
      names = "--port",
      paramLabel = "N",
      defaultValue = "8080",
      converter = Range.class,
      description = "The port to listen on; 0 picks a free one. Default: ${DEFAULT-VALUE}.")
  private int port;

  int number() {
    return port;
  }

  static final class Range implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      if (!text.matches("[0-9]{1,5}") || Integer.parseInt(text) > 65535) {
        throw new TypeConversionException("'" + text + "' is not a number from 0 to 65535");
      }
      return Integer.valueOf(text);
    }
  }
}
