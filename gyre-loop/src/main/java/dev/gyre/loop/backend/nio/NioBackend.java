package dev.gyre.loop.backend.nio;

import dev.gyre.loop.BackendKind;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.Network;
import dev.gyre.loop.backend.Pipes;
import dev.gyre.loop.backend.Processes;
import dev.gyre.loop.backend.readiness.PolledChannel;
import dev.gyre.loop.backend.readiness.ReadinessBackend;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.function.Consumer;

/** The JDK's selector: epoll on Linux, kqueue on macOS and BSD, wepoll on Windows. */
public final class NioBackend extends ReadinessBackend {
  private static final int INBOUND = SelectionKey.OP_READ | SelectionKey.OP_ACCEPT;
  private static final int OUTBOUND = SelectionKey.OP_WRITE | SelectionKey.OP_CONNECT;

  final Selector selector = NioErrors.call("epoll_create1", Selector::open);

  /** Shared by all channels; a read's bytes stay valid while its callback writes. */
  final ByteBuffer readBuffer = ByteBuffer.allocateDirect(PolledChannel.READ_SIZE);

  final ByteBuffer writeBuffer = ByteBuffer.allocateDirect(PolledChannel.READ_SIZE);

  private final ByteBuffer received = readBuffer.asReadOnlyBuffer();
  private final Network network = new NioNetwork(this);
  private final Consumer<SelectionKey> onSelected = NioBackend::markReady;

  public NioBackend(int poolSize) {
    super(poolSize);
  }

  /** They need no back end. */
  public static FileCalls fileCalls() {
    return NioFiles.INSTANCE;
  }

  @Override
  public BackendKind kind() {
    return BackendKind.NIO;
  }

  @Override
  public Network network() {
    return network;
  }

  @Override
  public FileCalls files() {
    return NioFiles.INSTANCE;
  }

  @Override
  public Processes processes() {
    return new NioProcesses(this);
  }

  @Override
  public Pipes pipes() {
    return new NioPipes(this);
  }

  @Override
  protected boolean waitForEvents(int millis) {
    // A selector returns at once while its thread is interrupted, which would make the loop spin.
    boolean interrupted = Thread.interrupted();
    NioErrors.call(
        "epoll_wait",
        () ->
            millis == 0
                ? selector.selectNow(onSelected)
                : selector.select(onSelected, Math.max(millis, 0)));
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return true;
  }

  @Override
  protected void interruptWait() {
    selector.wakeup();
  }

  @Override
  protected void closePoller() {
    NioErrors.run("close", selector::close);
  }

  /** What was just read into {@link #readBuffer}, whatever the last user did to the view. */
  ByteBuffer received() {
    return received.clear().limit(readBuffer.position()).order(ByteOrder.BIG_ENDIAN);
  }

  /**
   * The JDK keeps a registered channel's descriptor until the next selection. Events that this
   * selection skips are reported again by the next; a wake-up that it eats has left its mark.
   */
  void releaseClosedChannels() {
    NioErrors.call("close", () -> selector.selectNow(_ -> {}));
  }

  private static void markReady(SelectionKey key) {
    int events =
        ((key.readyOps() & INBOUND) != 0 ? PolledChannel.READABLE : 0)
            | ((key.readyOps() & OUTBOUND) != 0 ? PolledChannel.WRITABLE : 0);
    ((PolledChannel) key.attachment()).markReady(events);
  }
}
