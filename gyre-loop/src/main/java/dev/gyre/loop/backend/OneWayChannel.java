package dev.gyre.loop.backend;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.net.SocketAddress;

/** A stream that is no socket, and so has no address or options. */
public interface OneWayChannel extends StreamChannel {
  @Override
  default SocketAddress localAddress() {
    throw new SystemException(ErrorCode.ENOTSOCK, "getsockname");
  }

  @Override
  default SocketAddress remoteAddress() {
    throw new SystemException(ErrorCode.ENOTSOCK, "getpeername");
  }

  @Override
  default void set(SocketSetting setting, int value) {
    throw new SystemException(ErrorCode.ENOTSOCK, "setsockopt");
  }
}
