package dev.foundgine.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foundgine.capacity.Budget;
import dev.foundgine.capacity.Overload;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Limits;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The bytes of an answer, whose last row can be taken back. */
final class Buffer extends ByteArrayOutputStream {
  private static final int USUAL_SIZE = 512;

  /** An answer is checked against its limit after each value, so its end may lie past that. */
  private static final int SLACK = 1 << 20;

  private final Limits limits;
  private final Budget.@Nullable Lease memory;
  private int countedBytes;
  private int characters;

  Buffer(Limits limits, Budget.@Nullable Lease memory) {
    super(USUAL_SIZE);
    this.limits = limits;
    this.memory = memory;
  }

  /** It checks the limit too, since one value can grow to six times its size when escaped. */
  @Override
  public synchronized void write(byte[] bytes, int from, int length) {
    long needed = (long) count + length;
    if (needed > buf.length) {
      long mostKept = (long) limits.get(Limit.ANSWER_BYTES) + SLACK;
      if (needed > mostKept) {
        throw limits.exceeded(
            Limit.ANSWER_BYTES,
            "select",
            "The answer grows larger",
            "Select fewer or smaller fields, or lower 'limit'.");
      }
      long grown = Math.max(needed, Math.min(2L * buf.length, mostKept));
      // Twice, for the copy that becomes the answer.
      if (memory != null && !memory.hold(2 * grown)) {
        throw Overload.ofMemory("an answer this large");
      }
      buf = Arrays.copyOf(buf, Math.toIntExact(grown));
    }
    super.write(bytes, from, length);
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
