package dev.gyre.loop.backend.linux;

import dev.gyre.loop.backend.SocketChannel;
import dev.gyre.loop.backend.SocketSetting;
import java.net.SocketAddress;

/** What every kind of socket has. */
public abstract class LinuxSocket extends Descriptor implements SocketChannel {
  /** A write to a closed connection fails with EPIPE and raises no signal. */
  static final int MSG_NOSIGNAL = 0x4000;

  LinuxSocket(LinuxBackend backend, int fd) {
    super(backend, fd);
  }

  @Override
  public final SocketAddress localAddress() {
    return backend.addresses.localOf(fd);
  }

  @Override
  public final void set(SocketSetting setting, int value) {
    backend.settings.set(fd, setting, value);
  }
}
