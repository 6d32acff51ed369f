package dev.gyre.loop.backend.linux;

import static dev.gyre.loop.backend.linux.CFunction.check;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileStat;
import dev.gyre.loop.backend.Launch;
import dev.gyre.loop.backend.Sharing;
import dev.gyre.loop.backend.SocketChannel;
import java.lang.foreign.Arena;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A pair of Unix sockets, between which the listening sockets wait as unread messages. The kernel
 * keeps them open, and the parent has no requests to answer.
 */
final class LinuxShelf implements Sharing.Shelf {
  // The ends, as a child has them.
  private static final int TAKE_FROM = 3;
  private static final int PUT_INTO = 4;

  private static final CFunction SHUTDOWN = CFunction.returningInt("shutdown");
  private static final int SHUT_WR = 1;
  private static final int F_SETLKW = 7;
  private static final int F_WRLCK = 1;

  private final int[] ends = LinuxProcesses.socketPair();

  @Override
  public Launch givenTo(Launch launch) {
    Map<String, Optional<String>> variables = new LinkedHashMap<>(launch.variables());
    variables.put(VARIABLE, Optional.of(identity(ends[0])));
    List<Launch.Wiring> streams = new ArrayList<>(launch.streams());
    streams.add(TAKE_FROM, new Launch.Shared(ends[0]));
    streams.add(PUT_INTO, new Launch.Shared(ends[1]));
    return new Launch(
        launch.command(),
        launch.inheritsEnvironment(),
        variables,
        launch.directory(),
        streams,
        launch.detached(),
        launch.alias());
  }

  /** Children hold the ends too, so closing them would not be enough. */
  @Override
  public void close() {
    SHUTDOWN.call(ends[1], SHUT_WR);
    try (Arena arena = Arena.ofConfined()) {
      long scrap = arena.allocate(1).address();
      while (LinuxPipe.READ.call(ends[0], scrap, 1) > 0) {
        // A plain read closes the socket that comes with the byte.
      }
    }
    Descriptor.close(ends[0]);
    Descriptor.close(ends[1]);
  }

  /** The variable can reach a grandchild whose descriptors are something else. */
  static boolean isInherited() {
    String expected = System.getenv(VARIABLE);
    try {
      return expected != null
          && LinuxPipes.typeOf(TAKE_FROM) == FileStat.SOCKET
          && expected.equals(identity(TAKE_FROM));
    } catch (SystemException _) {
      return false;
    }
  }

  /** The inherited shelf's socket for the address, which {@code open} makes if there is none. */
  static synchronized LinuxListener listen(
      LinuxBackend backend, InetSocketAddress address, Supplier<LinuxListener> open) {
    List<SocketChannel> shelved = new ArrayList<>();
    LinuxCourier taking = new LinuxCourier(backend, InheritedStreams.duplicate(TAKE_FROM));
    try {
      lock(taking.fd);
      NativeBuffer scrap = NativeBuffer.allocate(1);
      while (taking.receive(scrap) > 0) {
        Optional.ofNullable(taking.takeEnclosed()).ifPresent(shelved::add);
      }
      SocketChannel socket =
          shelved.stream()
              .filter(each -> each.localAddress().equals(address))
              .findAny()
              .orElse(null);
      if (socket == null) {
        socket = open.get();
        shelved.add(socket);
      }
      return new LinuxListener(
          backend, InheritedStreams.duplicate(((Descriptor) socket).fd), address);
    } finally {
      putBack(backend, shelved);
      taking.close();
    }
  }

  private static void putBack(LinuxBackend backend, List<SocketChannel> sockets) {
    LinuxCourier putting = null;
    try {
      putting = new LinuxCourier(backend, InheritedStreams.duplicate(PUT_INTO));
      for (SocketChannel socket : sockets) {
        putting.enclose(socket);
        putting.tryWrite(ByteBuffer.allocate(1));
      }
    } catch (SystemException _) {
      // The group is draining, so nobody will come for them.
    } finally {
      sockets.forEach(SocketChannel::close);
      if (putting != null) {
        putting.close();
      }
    }
  }

  /** Keeps other processes out until this one closes the descriptor, or dies. */
  private static void lock(int fd) {
    try (Arena arena = Arena.ofConfined()) {
      long flock = arena.allocateFrom(JAVA_LONG, F_WRLCK, 0, 0, 0).address();
      check(LinuxPipe.FCNTL.call(fd, F_SETLKW, flock), "listen");
    }
  }

  private static String identity(int fd) {
    return Long.toString(LinuxFiles.INSTANCE.fstat(fd).inode());
  }
}
