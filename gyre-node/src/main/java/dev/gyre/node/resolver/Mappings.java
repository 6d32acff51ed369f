package dev.gyre.node.resolver;

import java.util.stream.DoubleStream;

/** The {@code mappings} of a source map, by ECMA-426. */
public final class Mappings {
  private static final String DIGITS =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

  private static final int MORE = 32;

  private Mappings() {}

  /**
   * Six numbers for each segment: its line and column, and then the source, line, column and name
   * that it comes from, or -1 for those that it lacks. It stops at the first malformed character.
   */
  public static double[] decode(String mappings) {
    DoubleStream.Builder segments = DoubleStream.builder();
    long[] running = new long[5];
    int line = 0;
    int field = 0;
    long bits = 0;
    int shift = 0;
    for (int at = 0; at <= mappings.length(); at++) {
      char next = at < mappings.length() ? mappings.charAt(at) : ';';
      int digit = DIGITS.indexOf(next);
      if (next == ',' || next == ';') {
        if (field > 0) {
          segments.add(line);
          for (int i = 0; i < running.length; i++) {
            segments.add(i < field ? (double) running[i] : -1);
          }
        }
        field = 0;
        line += next == ';' ? 1 : 0;
        running[0] = next == ';' ? 0 : running[0];
      } else if (digit < 0 || field == running.length || shift > Integer.SIZE) {
        break;
      } else {
        bits |= (long) (digit % MORE) << shift;
        shift += 5;
        if (digit < MORE) {
          running[field++] += (bits & 1) == 0 ? bits >> 1 : -(bits >> 1);
          bits = 0;
          shift = 0;
        }
      }
    }
    return segments.build().toArray();
  }
}
