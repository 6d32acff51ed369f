package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.zip.CRC32C;

/** Takes a program's output in bounded memory: its start to show, and a checksum of it all. */
final class Capture extends OutputStream {
  private static final int MAX_SHOWN = 16 * 1024;

  record Summary(String shown, long checksum) {}

  private final ByteArrayOutputStream start = new ByteArrayOutputStream();
  private final CRC32C checksum = new CRC32C();
  private long size;

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int length) {
    start.write(bytes, from, Math.min(length, MAX_SHOWN - start.size()));
    checksum.update(bytes, from, length);
    size += length;
  }

  Summary summary() {
    String more = size > MAX_SHOWN ? "\n... and " + (size - MAX_SHOWN) + " more bytes" : "";
    return new Summary(start.toString(UTF_8) + more, checksum.getValue());
  }
}
