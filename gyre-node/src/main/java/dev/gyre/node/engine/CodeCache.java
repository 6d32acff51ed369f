package dev.gyre.node.engine;

import com.oracle.truffle.js.runtime.JSContext;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.Supplier;

/**
 * The parsed code of one engine, which its realms share along with what the JIT has made of it.
 * Past its limits it forgets what was used least recently. Safe from any thread.
 */
final class CodeCache {
  /** {@code form} tells apart the ways to parse one text, such as with different parameters. */
  record Key(JSContext language, String form, String fileName, String text) {}

  private static final long MAX_CHARACTERS = 32L << 20;
  private static final int MAX_ENTRIES = 16_384;

  private final SequencedMap<Key, Object> parsed = new LinkedHashMap<>(64, 0.75f, true);
  private long characters;

  /** Parses outside the lock, so that one large file holds up no other realm. */
  <T> T get(Key key, Class<T> type, Supplier<T> parser) {
    Object known;
    synchronized (this) {
      known = parsed.get(key);
    }
    return type.cast(known != null ? known : keep(key, parser.get()));
  }

  private synchronized Object keep(Key key, Object code) {
    Object earlier = parsed.putIfAbsent(key, code);
    if (earlier != null) {
      return earlier;
    }
    characters += key.text().length();
    while (characters > MAX_CHARACTERS || parsed.size() > MAX_ENTRIES) {
      characters -= parsed.pollFirstEntry().getKey().text().length();
    }
    return code;
  }
}
