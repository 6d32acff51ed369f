package dev.gyre.http.h2;

import dev.gyre.http.wire.Output;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;

/**
 * The settings of this side. The peer may act on a value from when it is sent until it has
 * acknowledged the next, so the limit in force is the most generous of those.
 */
public final class Settings {
  public static final int HEADER_TABLE_SIZE = 1;
  public static final int ENABLE_PUSH = 2;
  public static final int MAX_CONCURRENT_STREAMS = 3;
  public static final int INITIAL_WINDOW_SIZE = 4;
  public static final int MAX_FRAME_SIZE = 5;
  public static final int MAX_HEADER_LIST_SIZE = 6;
  public static final int ENABLE_CONNECT_PROTOCOL = 8;

  static final int ENTRY_SIZE = 6;

  int tableSize = FieldTable.DEFAULT_CAPACITY;
  int initialWindow = Session.INITIAL_WINDOW;
  int frameSize = Frame.MAX_PAYLOAD;

  // These three hold from when they are sent: to refuse a stream early does no harm.
  int maxStreams = Integer.MAX_VALUE;
  int maxHeadSize = 65_535;
  boolean takesPushes = true;

  private final Map<Integer, Long> acknowledged = new HashMap<>();
  private final Queue<Map<Integer, Long>> pending = new ArrayDeque<>(1);

  Settings() {}

  void send(Map<Integer, Long> values, Output frame) {
    new TreeMap<>(values)
        .forEach(
            (id, value) -> frame.putByte(id >>> Byte.SIZE).putByte(id).putInt(value.intValue()));
    pending.add(values);
    maxStreams = valueOf(values, MAX_CONCURRENT_STREAMS, maxStreams);
    maxHeadSize = valueOf(values, MAX_HEADER_LIST_SIZE, maxHeadSize);
    takesPushes = valueOf(values, ENABLE_PUSH, takesPushes ? 1 : 0) == 1;
    update();
  }

  void acknowledge() {
    Map<Integer, Long> oldest = pending.poll();
    if (oldest == null) {
      throw Violation.protocol("The peer acknowledges settings that were not sent");
    }
    acknowledged.putAll(oldest);
    update();
  }

  private void update() {
    tableSize = mostGenerous(HEADER_TABLE_SIZE, FieldTable.DEFAULT_CAPACITY);
    initialWindow = mostGenerous(INITIAL_WINDOW_SIZE, Session.INITIAL_WINDOW);
    frameSize = mostGenerous(MAX_FRAME_SIZE, Frame.MAX_PAYLOAD);
  }

  private int mostGenerous(int id, int initial) {
    int most = valueOf(acknowledged, id, initial);
    for (Map<Integer, Long> values : pending) {
      most = Math.max(most, valueOf(values, id, most));
    }
    return most;
  }

  private static int valueOf(Map<Integer, Long> values, int id, int otherwise) {
    return Math.clamp(values.getOrDefault(id, (long) otherwise), 0, Integer.MAX_VALUE);
  }
}
