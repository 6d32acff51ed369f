package dev.gyre.node.zlib;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Inflates. A gzip file may have several members, and zeros after the last. */
public final class Decompressor extends Codec {
  private enum Stage {
    START,
    HEADER,
    DATA,
    TRAILER,
    BETWEEN_MEMBERS,
    OVER
  }

  private final Format format;
  private final byte[] dictionary;
  private final CRC32 checksum = new CRC32();
  private final ByteBuffer trailer = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN);
  private GzipHeader header = new GzipHeader();
  private Inflater inflater;
  private Stage stage = Stage.START;
  private boolean isGzip;

  public Decompressor(Format format, byte[] dictionary) {
    this.format = format;
    this.dictionary = dictionary.clone();
    inflater = new Inflater(format != Format.ZLIB);
  }

  @Override
  boolean fill(ByteBuffer output) {
    while (output.hasRemaining() && advance(output)) {
      // Each stage that is completed may let the next go on.
    }
    boolean isWhole = stage == Stage.OVER || stage == Stage.BETWEEN_MEMBERS;
    if (flush == FINISH && !isWhole && output.hasRemaining()) {
      throw ZlibException.truncated();
    }
    return stage == Stage.OVER;
  }

  @Override
  void reset() {
    stage = Stage.START;
  }

  @Override
  void release() {
    inflater.end();
  }

  /** Returns false if it needs more input, or is over. */
  private boolean advance(ByteBuffer output) {
    if (stage == Stage.OVER || (stage != Stage.DATA && !input.hasRemaining())) {
      return false;
    }
    Stage before = stage;
    stage =
        switch (stage) {
          case START -> start();
          case HEADER -> header.skip(input) ? Stage.DATA : stage;
          case DATA -> inflate(output) ? (isGzip ? Stage.TRAILER : Stage.OVER) : stage;
          case TRAILER -> readTrailer() ? Stage.BETWEEN_MEMBERS : stage;
          case BETWEEN_MEMBERS -> input.get(input.position()) == 0 ? Stage.OVER : startMember();
          case OVER -> stage;
        };
    return stage != before;
  }

  private Stage start() {
    isGzip =
        format == Format.GZIP
            || (format == Format.EITHER && input.get(input.position()) == GzipHeader.FIRST_BYTE);
    inflater.end();
    inflater = new Inflater(isGzip || format == Format.RAW);
    if (format == Format.RAW && dictionary.length > 0) {
      inflater.setDictionary(dictionary);
    }
    return isGzip ? startMember() : Stage.DATA;
  }

  private Stage startMember() {
    header = new GzipHeader();
    inflater.reset();
    checksum.reset();
    trailer.clear();
    return Stage.HEADER;
  }

  private boolean inflate(ByteBuffer output) {
    ByteBuffer before = output.duplicate();
    inflater.setInput(input);
    try {
      inflater.inflate(output);
      if (inflater.needsDictionary()) {
        supplyDictionary();
        inflater.inflate(output);
      }
    } catch (DataFormatException corrupt) {
      throw ZlibException.corrupt(String.valueOf(corrupt.getMessage()));
    }
    checksum.update(before.limit(output.position()));
    return inflater.finished();
  }

  private void supplyDictionary() {
    if (dictionary.length == 0) {
      throw ZlibException.dictionary("Missing dictionary");
    }
    try {
      inflater.setDictionary(dictionary);
    } catch (IllegalArgumentException _) {
      throw ZlibException.dictionary("Bad dictionary");
    }
  }

  private boolean readTrailer() {
    while (trailer.hasRemaining() && input.hasRemaining()) {
      trailer.put(input.get());
    }
    if (trailer.hasRemaining()) {
      return false;
    }
    if (trailer.getInt(0) != (int) checksum.getValue()) {
      throw ZlibException.corrupt("incorrect data check");
    }
    if (trailer.getInt(4) != (int) inflater.getBytesWritten()) {
      throw ZlibException.corrupt("incorrect length check");
    }
    return true;
  }
}
