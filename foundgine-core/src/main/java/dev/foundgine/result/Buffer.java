package dev.foundgine.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;

/** The bytes of an answer, whose last row can be taken back. */
final class Buffer extends ByteArrayOutputStream {
  private static final int USUAL_SIZE = 512;

  private int countedBytes;
  private int characters;

  Buffer() {
    super(USUAL_SIZE);
  }

  /** Unlike {@link #size} it takes no lock, since it is asked after every value. */
  int length() {
    return count;
  }

  String textFrom(int start) {
    return new String(buf, start, count - start, UTF_8);
  }

  void truncate(int size) {
    count = size;
  }

  /** How many characters it holds: every byte that does not continue another starts one. */
  int characters() {
    for (; countedBytes < count; countedBytes++) {
      characters += (buf[countedBytes] & 0xc0) == 0x80 ? 0 : 1;
    }
    return characters;
  }
}
