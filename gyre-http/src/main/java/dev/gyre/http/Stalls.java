package dev.gyre.http;

import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.SequencedMap;

/**
 * The connections and streams of one server that wait for their clients, and the memory that they
 * hold. Past a limit, those that have waited longest make room, so that slow clients cannot fill
 * the heap before their time is up.
 */
final class Stalls {
  interface Waiter {
    /** Gives up on its client, unless that has caught up meanwhile. */
    void makeRoom();
  }

  /** A few large downloads are no reason to cut one off. */
  private static final int ALWAYS_KEPT = 64;

  @SuppressWarnings("ArrayRecordComponent") // Its identity is what counts.
  private record Held(long ownBytes, byte[] body) {}

  long limit = Runtime.getRuntime().maxMemory() / 4;

  private final SequencedMap<Waiter, Held> waiting = new LinkedHashMap<>();

  /** A body counts once, however many send it. */
  private final IdentityHashMap<byte[], Integer> senders = new IdentityHashMap<>();

  private long bytes;

  void add(Waiter waiter, long ownBytes, byte[] body) {
    remove(waiter);
    waiting.put(waiter, new Held(ownBytes, body));
    bytes += ownBytes + (senders.merge(body, 1, Integer::sum) == 1 ? body.length : 0);
    while (bytes > limit && waiting.size() > ALWAYS_KEPT) {
      Waiter longest = waiting.firstEntry().getKey();
      remove(longest);
      longest.makeRoom();
    }
  }

  void remove(Waiter waiter) {
    Held held = waiting.isEmpty() ? null : waiting.remove(waiter);
    if (held != null) {
      Integer others = senders.computeIfPresent(held.body, (_, all) -> all > 1 ? all - 1 : null);
      bytes -= held.ownBytes + (others == null ? held.body.length : 0);
    }
  }

  HttpException overflow() {
    return new HttpException(
        "ERR_HTTP_UNSENT_LIMIT",
        503,
        "More than " + limit + " bytes wait for clients, longest for this one");
  }
}
