package dev.gyre.loop.backend;

/** The socket options that back ends know. Switches are 0 or 1. */
public enum SocketSetting {
  NO_DELAY,
  KEEP_ALIVE,
  KEEP_ALIVE_IDLE_SECONDS,
  /** Closing sends a reset and discards what is unsent. */
  RESET_ON_CLOSE,
  SEND_BUFFER,
  RECEIVE_BUFFER,
  REUSE_ADDRESS,
  REUSE_PORT,
  IPV6_ONLY,
  BROADCAST,
  TYPE_OF_SERVICE,
  TIME_TO_LIVE,
  MULTICAST_TIME_TO_LIVE,
  MULTICAST_LOOPBACK
}
