package dev.foundgine.modelfile.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foundgine.model.Actor;
import dev.foundgine.model.Caller;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.syntax.Digests;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TokenGrantTest {
  private static final String MODEL =
      """
      version: 1  # 🙂 takes two chars
      entities: {Thing: {table: things, fields: {id: int}}}
      roles: {reader: {}, admin: {}}
      """;
  private static final TokenGrant NEW_ANN = new TokenGrant("ann", "reader", null, Map.of());

  @TempDir Path folder;

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("foundgine.yaml"), text);
  }

  /** The text after the grant, with $ for the new digest. */
  private String after(TokenGrant grant, String text) throws IOException {
    var file = file(text);
    var digest = Digests.sha256(grant.writeTo(file).token());
    assertThat(ModelFile.load(file).actors().get(grant.actor()).tokenSha256()).isEqualTo(digest);
    return Files.readString(file).replaceAll("\"?" + digest + "\"?", "\\$");
  }

  /** In these tables / stands for a line break, and @ for Ann's new entry. */
  private static String lines(String row) {
    return row.replace("/", "\n").replace("@", "ann: {role: reader, tokenSha256: $}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          ''                                        ; actors:/  @/
          '# end/'                                  ; actors:/  @/# end/
          actors:                                   ; actors:/  @
          actors: ~ # none/limits: {}/              ; actors: # none/  @/limits: {}/
          actors: {}  # none/                       ; actors:  # none/  @/
          actors:/  # none/limits: {}/              ; actors:/  @/  # none/limits: {}/
          Actors: {bo: {role: admin},} # flow/      ; Actors: {bo: {role: admin}, @,} # flow/
          actors:/    bo:/      role: admin # b/# c ; actors:/    bo:/      role: admin # b/    @/# c
          actors:/  Ann: {role: admin}/             ; actors:/  Ann: {role: admin}/  @/
          actors:/  bo:/    role: admin/    description: |/      x//limits: {} ; \
            actors:/  bo:/    role: admin/    description: |/      x/  @//limits: {}
          """)
  void addsAnActorInTheFilesOwnStyle(String before, String expected) throws IOException {
    assertThat(after(NEW_ANN, MODEL + lines(before))).isEqualTo(MODEL + lines(expected));
  }

  @Test
  void addsToAFileThatIsAllBrackets() throws IOException {
    var start = "{version: 1, entities: {}, roles: {reader: {}}";

    assertThat(after(NEW_ANN, start + "}")).isEqualTo(start + lines(", actors: {@}}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          {role: reader, tenant: t} # a           ; {role: admin, tenant: t, attributes: {zone: n}, tokenSha256: $} # a
          {role: reader, attributes: ~, tokenSha256: lost} ; {role: admin, attributes: {zone: n}, tokenSha256: $}
          /    role: reader # a/    tokenSha256: # b/    attributes: {age: 3, Zone: [s, w]}/ ; \
            /    role: admin # a/    tokenSha256: $ # b/    attributes: {age: 3, Zone: n}/
          /    role: >-/      reader/    attributes:/      zone: # a/      - s/ ; \
            /    role: admin/    attributes:/      zone: # a/        n/    tokenSha256: $/
          /    role: reader ; /    role: admin/    attributes:/      zone: n/    tokenSha256: $
          """)
  void renewsAndKeepsTheRest(String before, String expected) throws IOException {
    var start = MODEL + "actors:\n  ann: ";
    var grant = new TokenGrant("ann", "admin", null, Map.of("zone", "n"));

    assertThat(after(grant, start + lines(before))).isEqualTo(start + lines(expected));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "null",
        "007",
        "a: b # c",
        "x}\nroles: {}",
        "it's \"so\"",
        "\\n\t\u0085",
        "*a ",
        "名🙂"
      })
  void anyTextStaysText(String text) throws IOException {
    var file = file(MODEL);
    Map<String, Object> attributes = Map.of(text, List.of(text, ""));

    new TokenGrant(text, "reader", text, attributes).writeTo(file);
    var token = new TokenGrant(text, null, null, Map.of()).writeTo(file).token();

    assertThat(ModelFile.load(file).actors().values())
        .usingRecursiveFieldByFieldElementComparatorIgnoringFields("caller.credential")
        .containsExactly(
            new Actor(new Caller(text, "reader", text, attributes), Digests.sha256(token)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void keepsEncodingLineEndsPermissionsAndLinks(Charset charset) throws IOException {
    var text = Character.toString(0xFEFF) + MODEL.replace("\n", "\r\n");
    var permissions = PosixFilePermissions.fromString("rw-r-----");
    var file = Files.writeString(folder.resolve("real.yaml"), text, charset);
    Files.setPosixFilePermissions(file, permissions);
    var link = Files.createSymbolicLink(folder.resolve("link.yaml"), file);

    NEW_ANN.writeTo(link);

    assertThat(Files.readString(file, charset))
        .startsWith(text + "actors:\r\n  ann:")
        .endsWith("}\r\n");
    assertThat(Files.getPosixFilePermissions(file)).isEqualTo(permissions);
    assertThat(link).isSymbolicLink();
    assertThat(folder.toFile().list()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          raeder ; ''                                        ; Did you mean 'reader'?
                 ; ''                                        ; needs a role
          reader ; actors: [                                 ; not valid YAML
          reader ; actors: [bo]                              ; not a mapping
          reader ; limits: {depht: 1}                        ; Did you mean 'depth'?
          reader ; actors: {bo: &b {role: admin}, ann: *b}   ; anchor or alias
          """)
  void refusesAndChangesNothing(String role, String rest, String cause) throws IOException {
    var file = file(MODEL + rest);

    assertThatThrownBy(() -> new TokenGrant("ann", role, null, Map.of()).writeTo(file))
        .hasMessageContaining(cause);
    assertThat(file).hasContent(MODEL + rest);
    assertThat(folder.toFile().list()).hasSize(1);
  }
}
