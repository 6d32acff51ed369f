package dev.gyre.http.websocket;

/** A server answered, but did not open a WebSocket. */
public final class HandshakeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int status;

  HandshakeException(int status, String problem) {
    super("The WebSocket handshake failed: " + problem);
    this.status = status;
  }

  /** The HTTP status of the answer; 101 if it was the headers that were wrong. */
  public int status() {
    return status;
  }
}
