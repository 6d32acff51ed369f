package dev.gyre.http.websocket.wire;

/** Which end this is. A client masks what it sends; a server is the first to end TCP. */
public enum Role {
  CLIENT,
  SERVER
}
