package dev.gyre.http.wire;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Jazzer's target, for {@code bin/fuzz http}. The first byte chooses the parser, its limit and its
 * dialect.
 */
public final class HttpParserFuzz {
  private static final List<Dialect> DIALECTS = List.of(Dialect.values());

  private HttpParserFuzz() {}

  public static void fuzzerTestOneInput(byte[] data) {
    if (data.length < 2) {
      return;
    }
    int limit = 64 << (data[0] >> 1 & 3);
    Dialect dialect = DIALECTS.get(Math.floorMod(data[0] >> 3, DIALECTS.size()));
    Supplier<HttpParser> parsers =
        () ->
            (data[0] & 1) == 0
                ? HttpParser.forRequests(limit, dialect)
                : HttpParser.forResponses(limit, dialect);
    byte[] input = Arrays.copyOfRange(data, 1, data.length);
    SplittableRandom random = new SplittableRandom(data[0]);
    Consumer<Fields> check = dialect == Dialect.LENIENT ? _ -> {} : Transcript::requireForwardable;

    String whole = Transcript.of(parsers.get(), input, () -> input.length, check);
    String split = Transcript.of(parsers.get(), input, () -> 1 + random.nextInt(12), check);
    if (!whole.equals(split)) {
      throw new AssertionError("Whole: " + whole + "\nSplit: " + split);
    }
  }
}
