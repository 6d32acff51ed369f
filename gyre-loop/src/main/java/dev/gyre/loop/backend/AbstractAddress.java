package dev.gyre.loop.backend;

import java.net.SocketAddress;

/** A Unix socket's name in Linux's abstract namespace, where it has no file. For epoll alone. */
public final class AbstractAddress extends SocketAddress {
  private static final long serialVersionUID = 1;

  /** Without the NUL that marks it. */
  public final String name;

  public AbstractAddress(String name) {
    this.name = name;
  }

  @Override
  public String toString() {
    return "@" + name;
  }
}
