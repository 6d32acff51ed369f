package dev.gyre.http;

import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.SequencedMap;

/**
 * The connections of one server that wait for their clients to read, and the memory that they hold.
 * Past a limit, those that have waited longest make room, so that slow clients cannot fill the heap
 * before their time is up.
 */
final class Stalls {
  /** A few large downloads are no reason to cut one off. */
  private static final int ALWAYS_KEPT = 64;

  @SuppressWarnings("ArrayRecordComponent") // Its identity is what counts.
  private record Held(long ownBytes, byte[] body) {}

  long limit = Runtime.getRuntime().maxMemory() / 4;

  private final SequencedMap<ServerConnection, Held> waiting = new LinkedHashMap<>();

  /** A body counts once, however many connections send it. */
  private final IdentityHashMap<byte[], Integer> senders = new IdentityHashMap<>();

  private long bytes;

  void add(ServerConnection connection, long ownBytes, byte[] body) {
    remove(connection);
    waiting.put(connection, new Held(ownBytes, body));
    bytes += ownBytes + (senders.merge(body, 1, Integer::sum) == 1 ? body.length : 0);
    while (bytes > limit && waiting.size() > ALWAYS_KEPT) {
      ServerConnection longest = waiting.firstEntry().getKey();
      remove(longest);
      if (longest.outlet.isBackedUp()) {
        longest.makeRoom();
      }
    }
  }

  void remove(ServerConnection connection) {
    Held held = waiting.isEmpty() ? null : waiting.remove(connection);
    if (held != null) {
      Integer others = senders.computeIfPresent(held.body, (_, all) -> all > 1 ? all - 1 : null);
      bytes -= held.ownBytes + (others == null ? held.body.length : 0);
    }
  }
}
