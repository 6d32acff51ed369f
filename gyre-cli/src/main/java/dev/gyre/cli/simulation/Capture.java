package dev.gyre.cli.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.zip.CRC32C;

/** Takes a program's output in bounded memory: its start, and a checksum of the rest. */
final class Capture extends OutputStream {
  private static final int MAX_SHOWN = 16 << 10;
  private static final int MAX_KEPT = 1 << 20;

  private final ByteArrayOutputStream start = new ByteArrayOutputStream();
  private final StringBuilder compared = new StringBuilder();
  private final CRC32C rest = new CRC32C();
  private long size;

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int length) {
    int kept = Math.min(length, MAX_SHOWN - start.size());
    start.write(bytes, from, kept);
    size += length;
    String plain = Wording.withoutTimes(new String(bytes, from, length, UTF_8));
    int room = Math.min(plain.length(), MAX_KEPT - compared.length());
    compared.append(plain, 0, room);
    rest.update(plain.substring(room).getBytes(UTF_8));
  }

  String shown() {
    return start.toString(UTF_8)
        + (size > MAX_SHOWN ? "\n... and " + (size - MAX_SHOWN) + " more bytes" : "");
  }

  /** What two runs are compared by. */
  String compared() {
    return Wording.withoutTimes(compared.toString()) + " " + rest.getValue();
  }
}
