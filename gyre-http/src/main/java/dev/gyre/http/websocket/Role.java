package dev.gyre.http.websocket;

/** Which end this is. A client masks what it sends; a server is the first to end TCP. */
enum Role {
  CLIENT,
  SERVER
}
