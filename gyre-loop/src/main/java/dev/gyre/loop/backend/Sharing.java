package dev.gyre.loop.backend;

import org.jspecify.annotations.Nullable;

/** Shares sockets with other processes, which know them by their descriptors. */
public interface Sharing {
  /** One end of a Unix connection on which sockets can travel with the bytes. */
  interface Courier extends StreamChannel {
    /**
     * A copy of {@code socket} leaves with the next bytes that are written. Fails with EBUSY while
     * the last one has not left.
     */
    void enclose(SocketChannel socket);

    /** The oldest socket that has come with the bytes read so far, or null. It is the caller's. */
    @Nullable SocketChannel takeEnclosed();
  }

  /**
   * Where the processes of a group keep their listening sockets. In a child that is given the
   * shelf, listening with REUSE_PORT takes the socket for that address from it, or else puts one
   * there. So a socket, and the connections that wait in it, outlive the process that opened it.
   */
  interface Shelf {
    /** The variable by which a child knows that it has one. */
    String VARIABLE = "GYRE_LISTENERS";

    /** The same launch with the shelf, which takes the child's descriptors 3 and 4. */
    Launch givenTo(Launch launch);

    /** Lets go of the sockets, which then last only as long as a child listens. */
    void close();
  }

  /** A connection for a child. {@code far} is a blocking descriptor, which the caller closes. */
  record Link(Courier near, int far) {}

  Link link();

  /** The end of a {@link Link} that this process has inherited, on a copy of the descriptor. */
  Courier courier(int fd);

  /** Takes over a connection or a pipe. Anything else gives ENOTSOCK. */
  StreamChannel adoptStream(int fd);

  /** Takes over a stream socket, and listens on it. Closing it removes no file. */
  ListenChannel adoptListener(int fd, int backlog);

  /** Takes over a UDP socket. Another kind of socket gives EINVAL. */
  DatagramChannel adoptDatagram(int fd);

  /** It stays the channel's. */
  int descriptorOf(SocketChannel socket);

  /** A blocking descriptor of a connection or pipe, for a child. The caller closes it. */
  int copyForChild(StreamChannel stream);

  /** An empty shelf. */
  Shelf shelf();
}
