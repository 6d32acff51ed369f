/** HTTP/1.1, HTTP/2, TLS and WebSocket on Gyre's event loop. */
@SuppressWarnings("module") // gyre-node is built later.
module dev.gyre.http {
  requires transitive dev.gyre.loop;

  exports dev.gyre.http;
  exports dev.gyre.http.tls;
  exports dev.gyre.http.websocket;
  exports dev.gyre.http.h2 to
      dev.gyre.node;
  exports dev.gyre.http.tls.trust to
      dev.gyre.node;
  exports dev.gyre.http.tls.wire to
      dev.gyre.node;
  exports dev.gyre.http.websocket.wire to
      dev.gyre.node;
  exports dev.gyre.http.wire to
      dev.gyre.node;
}
