package dev.foundgine.cli;

import dev.foundgine.server.ServerSettings;
import dev.foundgine.server.console.Console;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** Where and how {@code serve} listens, as a mixin. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class NetworkOptions {
  static final List<String> NAMES =
      List.of("--host", "--port", "--tls-cert", "--tls-key", "--cors-origin", "--public-url");

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--host",
      paramLabel = "H",
      defaultValue = Serving.LOOPBACK,
      description = "The address to listen on. Default: ${DEFAULT-VALUE}.")
  private String host;

  @Mixin private PortOption port;

  @Option(
      names = "--tls-cert",
      paramLabel = "FILE",
      description = "Serve HTTPS with this PEM certificate chain.")
  private @Nullable Path certificate;

  @Option(
      names = "--tls-key",
      paramLabel = "FILE",
      description = "The certificate's PEM private key.")
  private @Nullable Path key;

  @Option(
      names = "--cors-origin",
      paramLabel = "URL",
      converter = Origin.class,
      description = "Let pages of this origin call the server. May be repeated. Default: none.")
  private List<String> corsOrigins = new ArrayList<>();

  @Option(
      names = "--public-url",
      paramLabel = "URL",
      converter = Origin.class,
      description = "The address that OAuth clients use, if a proxy is in front.")
  private @Nullable String publicUrl;

  ServerSettings settings() {
    if ((certificate == null) != (key == null)) {
      throw new ParameterException(command.commandLine(), "--tls-cert and --tls-key go together.");
    }
    return new ServerSettings(
        host,
        port.number(),
        Serving.demoActor(),
        certificate == null || key == null ? null : new ServerSettings.Tls(certificate, key),
        Set.copyOf(corsOrigins),
        publicUrl == null ? null : URI.create(publicUrl),
        Console.Demo.NONE);
  }

  /** Spells an origin as a browser does. */
  static final class Origin implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      var origin = text.toLowerCase(Locale.ROOT).replaceAll("/$", "");
      if (!origin.matches("https?://([a-z0-9._-]+|\\[[0-9a-f:]+])(:[0-9]{1,5})?")) {
        throw new TypeConversionException(
            "'" + text + "' is not an origin, such as https://app.example.com");
      }
      return origin.replaceAll("^(https://.*):443$|^(http://.*):80$", "$1$2");
    }
  }
}
