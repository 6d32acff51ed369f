package dev.gyre.loop.backend.nio;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.SocketSetting;
import java.net.SocketOption;
import java.net.StandardSocketOptions;
import java.nio.channels.NetworkChannel;
import jdk.net.ExtendedSocketOptions;

/** Socket settings as the JDK's socket options. */
final class NioSettings {
  private NioSettings() {}

  static void set(NetworkChannel socket, SocketSetting setting, int value) {
    // SO_LINGER is on with a time of 0, and off with a negative one.
    int number = setting == SocketSetting.RESET_ON_CLOSE ? value - 1 : value;
    set(socket, optionFor(setting), number);
  }

  private static <T> void set(NetworkChannel socket, SocketOption<T> option, int number) {
    Object value = option.type() == Boolean.class ? (Object) (number != 0) : (Object) number;
    try {
      NioErrors.call("setsockopt", () -> socket.setOption(option, option.type().cast(value)));
    } catch (IllegalArgumentException _) {
      throw new SystemException(ErrorCode.EINVAL, "setsockopt");
    }
  }

  private static SocketOption<?> optionFor(SocketSetting setting) {
    return switch (setting) {
      case NO_DELAY -> StandardSocketOptions.TCP_NODELAY;
      case KEEP_ALIVE -> StandardSocketOptions.SO_KEEPALIVE;
      case KEEP_ALIVE_IDLE_SECONDS -> ExtendedSocketOptions.TCP_KEEPIDLE;
      case RESET_ON_CLOSE -> StandardSocketOptions.SO_LINGER;
      case SEND_BUFFER -> StandardSocketOptions.SO_SNDBUF;
      case RECEIVE_BUFFER -> StandardSocketOptions.SO_RCVBUF;
      case REUSE_ADDRESS -> StandardSocketOptions.SO_REUSEADDR;
      case REUSE_PORT -> StandardSocketOptions.SO_REUSEPORT;
      case TYPE_OF_SERVICE -> StandardSocketOptions.IP_TOS;
      case BROADCAST -> StandardSocketOptions.SO_BROADCAST;
      case MULTICAST_TIME_TO_LIVE -> StandardSocketOptions.IP_MULTICAST_TTL;
      case MULTICAST_LOOPBACK -> StandardSocketOptions.IP_MULTICAST_LOOP;
      case IPV6_ONLY, TIME_TO_LIVE -> throw new SystemException(ErrorCode.ENOTSUP, "setsockopt");
    };
  }
}
