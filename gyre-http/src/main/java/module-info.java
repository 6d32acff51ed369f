/** HTTP/1.1, TLS and WebSocket on Gyre's event loop. */
module dev.gyre.http {
  requires transitive dev.gyre.loop;

  exports dev.gyre.http;
  exports dev.gyre.http.tls;
  exports dev.gyre.http.websocket;
}
