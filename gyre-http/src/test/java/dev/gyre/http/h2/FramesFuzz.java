package dev.gyre.http.h2;

import dev.gyre.http.wire.Output;
import java.util.SplittableRandom;

/**
 * Jazzer's target, for {@code bin/fuzz frames}. The first byte chooses the side, and whether the
 * rest is raw, or is frames whose header has four bytes: length, type, flags and stream.
 */
public final class FramesFuzz {
  private FramesFuzz() {}

  public static void fuzzerTestOneInput(byte[] data) {
    if (data.length == 0) {
      return;
    }
    boolean isServer = (data[0] & 1) == 0;
    Output input = SessionTest.opening(isServer);
    if ((data[0] & 6) == 0) {
      input.put(data, 1, data.length);
    } else {
      for (int at = 1, size; at + 4 <= data.length; at += 4 + size) {
        size = Math.min(data[at] & 0xFF, data.length - at - 4);
        Frame.start(input, data[at + 1] & 15, data[at + 2], data[at + 3] & 15, size)
            .put(data, at + 4, at + 4 + size);
      }
    }
    requireSameInAnySplit(isServer, input.toArray(), data[0]);
  }

  static void requireSameInAnySplit(boolean isServer, byte[] input, long seed) {
    var random = new SplittableRandom(seed);
    var whole = new EchoingEnd(isServer);
    var split = new EchoingEnd(isServer);
    String wholeEnd = whole.feed(input, () -> input.length, 0);
    String splitEnd = split.feed(input, () -> 1 + random.nextInt(12), 0);
    if (!wholeEnd.equals(splitEnd)
        || !whole.heard.equals(split.heard)
        || !whole.takeSent().equals(split.takeSent())) {
      throw new AssertionError(
          "Whole: " + whole.heard + wholeEnd + "\nSplit: " + split.heard + splitEnd);
    }
  }
}
