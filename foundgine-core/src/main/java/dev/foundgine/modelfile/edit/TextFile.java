package dev.foundgine.modelfile.edit;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Replaces a file's text in one step. Its encoding, owner, permissions and links to it stay. */
final class TextFile {
  private static final String BYTE_ORDER_MARK = Character.toString(0xFEFF);

  private TextFile() {}

  /** Takes turns with other processes that do the same, so that no change is lost. */
  static synchronized void rewrite(Path link, UnaryOperator<String> change) {
    try {
      var file = link.toRealPath();
      while (!tryRewrite(file, change)) {
        Thread.onSpinWait();
      }
    } catch (IOException e) {
      var cause =
          switch (e) {
            case NoSuchFileException missing -> "there is no such file";
            case AccessDeniedException denied -> "permission to write it or its folder is denied";
            case CharacterCodingException garbled -> "it is not UTF-8 text";
            default -> e.getMessage();
          };
      throw new EditException("%s was not changed: %s.".formatted(link, cause));
    }
  }

  /** False if the file was replaced while this waited for its lock. */
  private static boolean tryRewrite(Path file, UnaryOperator<String> change) throws IOException {
    var opened = identity(file);
    try (var channel = FileChannel.open(file, READ, WRITE)) {
      channel.lock();
      if (!identity(file).equals(opened)) {
        return false;
      }
      var bytes = Channels.newInputStream(channel).readAllBytes();
      var charset = charset(bytes);
      var text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      var mark = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
      replace(file, (mark + change.apply(text.substring(mark.length()))).getBytes(charset));
      return true;
    }
  }

  private static Map<String, Object> identity(Path file) throws IOException {
    return Files.readAttributes(file, "fileKey,lastModifiedTime,size");
  }

  /** The one that the model's loader reads it in. */
  private static Charset charset(byte[] bytes) throws IOException {
    try (var reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes))) {
      reader.skip(1);
      return reader.getEncoding();
    }
  }

  private static void replace(Path file, byte[] content) throws IOException {
    var draft = Files.createTempFile(file.getParent(), ".foundgine", ".tmp");
    try {
      Files.write(draft, content, WRITE, SYNC);
      var original = Files.getFileAttributeView(file, PosixFileAttributeView.class);
      if (original != null) {
        var attributes = original.readAttributes();
        var copy = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
        copy.setOwner(attributes.owner());
        copy.setGroup(attributes.group());
        copy.setPermissions(attributes.permissions());
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
