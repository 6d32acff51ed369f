package dev.gyre.http.h2;

import dev.gyre.http.wire.Output;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/**
 * One end of a connection. Its owner gives it what arrives, and takes what is to be sent.
 *
 * <p>Only each stream's own window holds the peer back. The connection's is granted again as data
 * arrives, so that a stream that nobody reads never stops the others.
 */
public final class Session {
  /** Gives a new stream its listener. The stream cannot be used until this has returned. */
  public interface Opener {
    Stream.Listener listenerFor(Stream stream);
  }

  /** What concerns the connection as a whole. As an opener, it takes the peer's streams. */
  public interface Listener extends Opener {
    /** There may be something for {@link #writeTo}, as there may after any {@link #receive}. */
    void outputReady();

    default void settingsChanged() {}

    default void pingAnswered() {}

    /** The peer takes no new streams. Next, those that it never saw close as REFUSED_STREAM. */
    default void peerGoesAway(int code) {}
  }

  public static final int INITIAL_WINDOW = 65_535;

  static final int HEADER_TABLE_SIZE = 1;
  static final int ENABLE_PUSH = 2;
  static final int MAX_CONCURRENT_STREAMS = 3;
  static final int INITIAL_WINDOW_SIZE = 4;
  static final int MAX_FRAME_SIZE = 5;
  static final int MAX_HEADER_LIST_SIZE = 6;

  private static final int CONNECTION_WINDOW = 16 * 1024 * 1024;
  private static final int SMALL_BUFFER = 256;
  private static final int LARGEST_KEPT_BUFFER = 8 * 1024;

  final boolean isServer;
  final Listener listener;
  final Allowance allowance;
  final HpackEncoder encoder = new HpackEncoder();
  final Map<Integer, Stream> streams = new LinkedHashMap<>();

  /** Until its settings have come, all that a server is sure to take. */
  long peerStreamLimit = 1;

  int peerInitialWindow = INITIAL_WINDOW;
  boolean peerGoesAway;

  private final Receiver receiver;
  private final Queue<Stream> turns = new ArrayDeque<>(1);

  /** The frames that no window holds up, in the order in which HPACK needs them. */
  private Output control = new Output(SMALL_BUFFER);

  private Output block = new Output(SMALL_BUFFER);
  private long sendWindow = INITIAL_WINDOW;
  private int receiveWindow = INITIAL_WINDOW;

  /** Negative once the numbers have run out. */
  private int nextId = 1;

  private boolean closed;

  private Session(boolean isServer, int maxStreams, int maxHeadSize, long now, Listener listener) {
    this.isServer = isServer;
    this.listener = listener;
    allowance = new Allowance(now);
    receiver = new Receiver(this, maxStreams, maxHeadSize);
    if (!isServer) {
      control.put(FrameReader.PREFACE);
    }
    Frame.start(control, Frame.SETTINGS, 0, 0, 12);
    control.putByte(0).putByte(isServer ? MAX_CONCURRENT_STREAMS : ENABLE_PUSH).putInt(maxStreams);
    control.putByte(0).putByte(MAX_HEADER_LIST_SIZE).putInt(maxHeadSize);
  }

  /** Its settings are ready to be written. Times are in nanoseconds, from any origin. */
  public static Session ofServer(int maxStreams, int maxHeadSize, long now, Listener listener) {
    return new Session(true, maxStreams, maxHeadSize, now, listener);
  }

  /** As {@link #ofServer}. A client takes no pushed streams. */
  public static Session ofClient(int maxHeadSize, long now, Listener listener) {
    return new Session(false, 0, maxHeadSize, now, listener);
  }

  /** Whether a client that starts with these bytes can only mean HTTP/2. */
  public static boolean isPreface(ByteBuffer start) {
    int enough = "PRI".length();
    return start.remaining() >= enough
        && start.slice().limit(enough).equals(ByteBuffer.wrap(FrameReader.PREFACE, 0, enough));
  }

  /**
   * Takes bytes from the peer, split anywhere. The buffer is not changed or kept.
   *
   * @throws Violation if the connection must end. Its GOAWAY is then ready to be written.
   */
  public void receive(ByteBuffer input, long now) {
    allowance.refill(now);
    try {
      receiver.receive(input.slice());
    } catch (Violation fatal) {
      goAway(fatal.code());
      closed = true;
      throw fatal;
    }
  }

  public boolean hasOutput() {
    return control.size() > 0 || hasDataToSend();
  }

  /** Adds the frames that are ready. Streams take turns with their data until {@code enough}. */
  public void writeTo(Output out, int enough) {
    moveControl(out);
    while (hasDataToSend() && out.size() < enough) {
      int written = turns.remove().writeData(out, (int) Math.min(sendWindow, Frame.MAX_PAYLOAD));
      sendWindow -= written;
      // A listener may have opened a stream, whose head must go before its data.
      moveControl(out);
    }
  }

  /** How many of this side's streams the peer takes at once. */
  public long peerStreamLimit() {
    return peerStreamLimit;
  }

  /** Whether no more streams can be opened. */
  public boolean isSpent() {
    return closed || peerGoesAway || nextId < 0;
  }

  public boolean hasPeerSettings() {
    return receiver.hasSettings();
  }

  /** Opens a client's stream, whose head must be sent before another is opened. */
  public Stream open(Opener opener) {
    Stream stream = add(nextId, opener);
    nextId += 2;
    return stream;
  }

  public int streamCount() {
    return streams.size();
  }

  /**
   * Asks the peer to open no more streams, but still takes those that are on their way. Once {@link
   * Listener#pingAnswered}, they have all come.
   */
  public void announceEnd() {
    writeFrame(Frame.GOAWAY, 0, 0, 8).putInt(Integer.MAX_VALUE).putInt(Code.NO_ERROR);
    writeFrame(Frame.PING, 0, 0, 8).putInt(0).putInt(0);
  }

  /** Takes no more streams, and tells the peer which was the last. */
  public void goAway(int code) {
    if (!closed) {
      writeFrame(Frame.GOAWAY, 0, 0, 8).putInt(receiver.acceptNoMore()).putInt(code);
    }
  }

  /** For a connection that is over: reads no more, and closes each stream without a frame. */
  public void close() {
    closed = true;
    Stream.Reset lost = new Stream.Reset(Code.CANCEL, false, null);
    List.copyOf(streams.values()).forEach(stream -> stream.close(lost));
  }

  boolean isClosed() {
    return closed;
  }

  /** Whether this side has used the number of a stream. */
  boolean hasOpened(int id) {
    return !isServer && id % 2 == 1 && (id < nextId || nextId < 0);
  }

  Stream add(int id, Opener opener) {
    Stream stream = new Stream(this, id, peerInitialWindow, opener);
    streams.put(id, stream);
    // Peers send a priority and a window for a new stream, and servers a reset after an early end.
    allowance.expect(4);
    return stream;
  }

  void forget(Stream stream, boolean completed, boolean inTurn) {
    streams.remove(stream.id);
    if (inTurn) {
      turns.remove(stream);
    }
    if (completed) {
      allowance.streamCompleted();
    }
  }

  void awaitTurn(Stream stream) {
    turns.add(stream);
  }

  void widenSendWindow(int more) {
    sendWindow = checkedWindow(sendWindow + more);
  }

  void dataArrived(int size) {
    receiveWindow -= size;
    if (receiveWindow <= CONNECTION_WINDOW / 2) {
      writeFrame(Frame.WINDOW_UPDATE, 0, 0, 4).putInt(CONNECTION_WINDOW - receiveWindow);
      receiveWindow = CONNECTION_WINDOW;
    }
  }

  Output writeFrame(int type, int flags, int stream, int length) {
    listener.outputReady();
    return Frame.start(control, type, flags, stream, length);
  }

  void writeHeaders(int stream, List<Field> fields, boolean last) {
    encoder.encode(fields, block);
    ByteBuffer bytes = block.take();
    int at = 0;
    do {
      int length = Math.min(bytes.limit() - at, Frame.MAX_PAYLOAD);
      int flags = at + length == bytes.limit() ? Frame.END_HEADERS : 0;
      flags |= last && at == 0 ? Frame.END_STREAM : 0;
      writeFrame(at == 0 ? Frame.HEADERS : Frame.CONTINUATION, flags, stream, length)
          .put(bytes.slice(at, length));
      at += length;
    } while (at < bytes.limit());
    if (bytes.limit() > LARGEST_KEPT_BUFFER) {
      block = new Output(SMALL_BUFFER);
    }
  }

  static long checkedWindow(long window) {
    if (window > Integer.MAX_VALUE) {
      throw new Violation(Code.FLOW_CONTROL_ERROR, "A window has grown past 2 GiB");
    }
    return window;
  }

  private boolean hasDataToSend() {
    return !closed && !turns.isEmpty() && sendWindow > 0;
  }

  private void moveControl(Output out) {
    if (control.size() > 0) {
      out.put(control);
      if (control.size() > LARGEST_KEPT_BUFFER) {
        control = new Output(SMALL_BUFFER);
      }
      control.clear();
    }
  }
}
