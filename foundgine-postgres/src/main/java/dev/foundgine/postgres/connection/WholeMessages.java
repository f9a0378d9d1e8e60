package dev.foundgine.postgres.connection;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;

/**
 * Hands the driver whole messages only. It keeps, and copies again and again, all that it has read
 * until a read happens to end where a message does, which on a busy pipeline may be never.
 */
final class WholeMessages extends ByteToMessageDecoder {
  /** A message is one byte for its type, then a length that counts itself. */
  private static final int HEADER_BYTES = 1 + Integer.BYTES;

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    int end = in.readerIndex();
    while (in.writerIndex() - end >= HEADER_BYTES) {
      // A length that cannot be right is for the driver to report.
      int length = Math.max(Integer.BYTES, in.getInt(end + 1));
      if (length >= in.writerIndex() - end) {
        break;
      }
      end += 1 + length;
    }
    if (end > in.readerIndex()) {
      out.add(in.readRetainedSlice(end - in.readerIndex()));
    }
  }
}
