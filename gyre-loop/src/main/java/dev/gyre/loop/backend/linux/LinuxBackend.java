package dev.gyre.loop.backend.linux;

import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.Network;
import dev.gyre.loop.backend.Pipes;
import dev.gyre.loop.backend.Processes;
import dev.gyre.loop.backend.SystemCalls;
import dev.gyre.loop.backend.readiness.PolledChannel;
import dev.gyre.loop.backend.readiness.ReadinessBackend;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** All of a Linux back end but its way of waiting. */
public abstract class LinuxBackend extends ReadinessBackend {
  public static final int CLOEXEC = 0x80000;
  public static final int NONBLOCK = 0x800;

  /** Shared by all channels; a read's bytes stay valid while its callback writes. */
  final NativeBuffer readBuffer = NativeBuffer.allocate(PolledChannel.READ_SIZE);

  final NativeBuffer writeBuffer = NativeBuffer.allocate(PolledChannel.READ_SIZE);
  final SocketAddresses addresses = new SocketAddresses();
  final SocketSettings settings = new SocketSettings();

  private final ByteBuffer received = readBuffer.bytes().asReadOnlyBuffer();

  protected LinuxBackend(int poolSize) {
    super(poolSize);
  }

  /** They need no back end. */
  public static FileCalls fileCalls() {
    return LinuxFiles.INSTANCE;
  }

  @Override
  public final boolean reachesLibc() {
    return true;
  }

  @Override
  public final Network network() {
    return new LinuxNetwork(this);
  }

  @Override
  public final FileCalls files() {
    return LinuxFiles.INSTANCE;
  }

  @Override
  public final Processes processes() {
    return new LinuxProcesses(this);
  }

  @Override
  public final SystemCalls system(String call) {
    return new LinuxSystem();
  }

  @Override
  public final Pipes pipes() {
    return new LinuxPipes(this);
  }

  /** Changes what the back end waits for on {@code descriptor}, from one set of bits to another. */
  protected abstract void watch(Descriptor descriptor, int from, int to);

  protected LinuxStream tcpConnection(int fd) {
    return new LinuxStream(this, fd);
  }

  /** The start of {@link #readBuffer}, in the state of a new buffer whatever its last user did. */
  ByteBuffer received(int count) {
    return received.clear().limit(count).order(ByteOrder.BIG_ENDIAN);
  }
}
