package dev.gyre.http.websocket;

import dev.gyre.http.wire.Syntax;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Settings for either end of a connection. Immutable: each {@code with} method makes a copy. */
public final class WebSocketOptions {
  private static final int LARGEST_LIMIT = 1 << 30;

  private static final WebSocketOptions DEFAULTS =
      new WebSocketOptions(16 << 20, Duration.ofSeconds(30), List.of(), List.of());

  final int maxMessageSize;
  final Duration closeTimeout;
  final List<String> protocols;
  final List<Map.Entry<String, String>> headers;

  private WebSocketOptions(
      int maxMessageSize,
      Duration closeTimeout,
      List<String> protocols,
      List<Map.Entry<String, String>> headers) {
    this.maxMessageSize = maxMessageSize;
    this.closeTimeout = closeTimeout;
    this.protocols = protocols;
    this.headers = headers;
  }

  /** Messages of up to 16 MiB, 30 seconds to close, and no subprotocol. */
  public static WebSocketOptions defaults() {
    return DEFAULTS;
  }

  /** A longer incoming message fails the connection with {@link CloseStatus#TOO_BIG}. */
  public WebSocketOptions withMaxMessageSize(int bytes) {
    if (bytes < 1 || bytes > LARGEST_LIMIT) {
      throw new IllegalArgumentException("The size limit must be 1 byte to 1 GiB, not " + bytes);
    }
    return new WebSocketOptions(bytes, closeTimeout, protocols, headers);
  }

  /** How long closing may take, sending what is buffered included, before the stream is dropped. */
  public WebSocketOptions withCloseTimeout(Duration timeout) {
    if (!timeout.isPositive()) {
      throw new IllegalArgumentException("The close timeout must be positive, not " + timeout);
    }
    return new WebSocketOptions(maxMessageSize, timeout, protocols, headers);
  }

  /**
   * The subprotocols that this end speaks, best first. A client offers them all; a server picks its
   * first that was offered, or none.
   */
  public WebSocketOptions withProtocols(String... names) {
    List<String> list = List.of(names);
    if (!list.stream().allMatch(Syntax::isToken) || Set.copyOf(list).size() < list.size()) {
      throw new IllegalArgumentException("Subprotocols must be distinct HTTP tokens: " + list);
    }
    return new WebSocketOptions(maxMessageSize, closeTimeout, list, headers);
  }

  /** Adds a header, such as {@code Authorization}, to this end's half of the handshake. */
  public WebSocketOptions withHeader(String name, String value) {
    if (name.toLowerCase(Locale.ROOT).matches("connection|upgrade|sec-websocket-.*")) {
      throw new IllegalArgumentException("The handshake itself decides " + name);
    }
    var more = Stream.concat(headers.stream(), Stream.of(Map.entry(name, value))).toList();
    return new WebSocketOptions(maxMessageSize, closeTimeout, protocols, more);
  }
}
