package dev.foundgine.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** SHA-256, for tokens and fingerprints. */
public final class Digests {
  private static final int FINGERPRINT_BYTES = 8;
  private static final ThreadLocal<MessageDigest> SHA_256 =
      ThreadLocal.withInitial(Digests::newDigest);

  private Digests() {}

  /** The whole digest of {@code text}, in lower-case hex. */
  public static String sha256(String text) {
    return HexFormat.of().formatHex(SHA_256.get().digest(text.getBytes(UTF_8)));
  }

  /** A short digest of several parts, for telling things apart rather than for keeping secrets. */
  public static String fingerprint(String... parts) {
    var digest = SHA_256.get();
    for (var part : parts) {
      digest.update(part.getBytes(UTF_8));
      digest.update((byte) 0xff); // Never part of UTF-8, so parts cannot run together.
    }
    return HexFormat.of().formatHex(digest.digest(), 0, FINGERPRINT_BYTES);
  }

  private static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
  }
}
