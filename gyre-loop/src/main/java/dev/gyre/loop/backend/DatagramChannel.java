package dev.gyre.loop.backend;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A bound UDP socket. */
public interface DatagramChannel extends SocketChannel {
  /** Returns false if the datagram does not fit now. The position does not move. */
  boolean trySend(ByteBuffer data, @Nullable InetSocketAddress target);

  /** Talks only to {@code peer}; or, if that is null, to anyone again. */
  void connect(@Nullable InetSocketAddress peer);

  /**
   * Joins or leaves a group: for one {@code source} or, with null, for all. A null interface is the
   * system's choice.
   */
  void setMembership(
      InetAddress group,
      @Nullable InetAddress source,
      @Nullable NetworkInterface via,
      boolean member);

  void setMulticastInterface(@Nullable NetworkInterface via);

  /** The size of SEND_BUFFER or RECEIVE_BUFFER. */
  int get(SocketSetting buffer);
}
