package dev.gyre.node.zlib;

import java.nio.ByteBuffer;

/** Skips the header of one gzip member (RFC 1952), however it is split. It keeps none of it. */
final class GzipHeader {
  static final byte FIRST_BYTE = 0x1F;

  private static final int FIXED_SIZE = 10;
  private static final int HAS_CHECKSUM = 2;
  private static final int HAS_EXTRA = 4;
  private static final int HAS_NAME = 8;
  private static final int HAS_COMMENT = 16;

  /** The optional parts that are still to come. */
  private int parts;

  private int fixedRead;
  private int lengthBytesRead;
  private int toSkip;

  /** Returns whether the header is over. */
  boolean skip(ByteBuffer input) {
    while (!isOver() && input.hasRemaining()) {
      take(input.get() & 0xFF);
    }
    return isOver();
  }

  private boolean isOver() {
    return fixedRead == FIXED_SIZE && parts == 0 && toSkip == 0;
  }

  private void take(int b) {
    if (fixedRead < FIXED_SIZE) {
      takeFixed(fixedRead++, b);
    } else if ((parts & HAS_EXTRA) != 0) {
      toSkip |= b << (8 * lengthBytesRead);
      parts &= ++lengthBytesRead == 2 ? ~HAS_EXTRA : ~0;
    } else if (toSkip > 0) {
      toSkip--;
    } else if ((parts & (HAS_NAME | HAS_COMMENT)) != 0) {
      parts &= b != 0 ? ~0 : (parts & HAS_NAME) != 0 ? ~HAS_NAME : ~HAS_COMMENT;
    } else {
      parts = 0;
      toSkip = 1;
    }
  }

  private void takeFixed(int index, int b) {
    if ((index == 0 && b != FIRST_BYTE) || (index == 1 && b != 0x8B)) {
      throw ZlibException.corrupt("incorrect header check");
    }
    if (index == 2 && b != 8) {
      throw ZlibException.corrupt("unknown compression method");
    }
    if (index == 3) {
      if (b >= 2 * HAS_COMMENT) {
        throw ZlibException.corrupt("unknown header flags set");
      }
      parts = b & (HAS_CHECKSUM | HAS_EXTRA | HAS_NAME | HAS_COMMENT);
    }
  }
}
