package dev.gyre.http.wire;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** Jazzer's target, for {@code bin/fuzz http}. The first byte chooses the parser and its limit. */
public final class HttpParserFuzz {
  private HttpParserFuzz() {}

  public static void fuzzerTestOneInput(byte[] data) {
    if (data.length < 2) {
      return;
    }
    int limit = 64 << (data[0] >> 1 & 3);
    Supplier<HttpParser> parsers =
        () -> (data[0] & 1) == 0 ? HttpParser.forRequests(limit) : HttpParser.forResponses(limit);
    byte[] input = Arrays.copyOfRange(data, 1, data.length);
    SplittableRandom random = new SplittableRandom(data[0]);

    String whole = Transcript.whole(parsers.get(), input);
    String split = Transcript.of(parsers.get(), input, () -> 1 + random.nextInt(12));
    if (!whole.equals(split)) {
      throw new AssertionError("Whole: " + whole + "\nSplit: " + split);
    }
  }
}
