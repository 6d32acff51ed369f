package dev.gyre.loop.backend;

import java.net.SocketAddress;

/** A channel with an address and options. On a pipe or terminal both fail with ENOTSOCK. */
public interface SocketChannel extends Channel {
  SocketAddress localAddress();

  void set(SocketSetting setting, int value);
}
