package dev.gyre.http.h2;

import dev.gyre.http.wire.Output;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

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

    /** The values of one frame, by their identifiers. */
    default void settingsChanged(Map<Integer, Long> values) {}

    /** The peer has taken the oldest settings that it had not yet acknowledged. */
    default void settingsAcknowledged() {}

    /** The session has answered it already. */
    default void pinged(long payload) {}

    default void pingAnswered(long payload) {}

    /** The peer takes no new streams. Next, those that it never saw close as REFUSED_STREAM. */
    default void peerGoesAway(int code, int lastStream, ByteBuffer detail) {}

    /** A server will push the response to this request. Null fields were larger than the limit. */
    default void promised(Stream stream, @Nullable List<Field> request) {}

    /** A frame of a type that RFC 9113 does not define. The buffer is valid during the call. */
    default void extension(int type, int stream, ByteBuffer payload) {}
  }

  public static final int INITIAL_WINDOW = 65_535;

  private static final int CONNECTION_WINDOW = 16 * 1024 * 1024;
  private static final int SMALL_BUFFER = 256;
  private static final int LARGEST_KEPT_BUFFER = 8 * 1024;

  final boolean isServer;
  final Listener listener;
  final Allowance allowance;
  final Settings settings = new Settings();
  final HpackEncoder encoder = new HpackEncoder();
  final Map<Integer, Stream> streams = new LinkedHashMap<>();

  /** Until its settings have come, all that a server is sure to take. */
  long peerStreamLimit = 1;

  int peerInitialWindow = INITIAL_WINDOW;
  boolean peerGoesAway;
  int peerStreamCount;

  private final Receiver receiver;
  private final Queue<Stream> turns = new ArrayDeque<>(1);

  /** The frames that no window holds up, in the order in which HPACK needs them. */
  private Output control = new Output(SMALL_BUFFER);

  private Output block = new Output(SMALL_BUFFER);
  private long sendWindow = INITIAL_WINDOW;
  private int receiveWindow = INITIAL_WINDOW;

  private int connectionWindow = CONNECTION_WINDOW;

  /** Negative once the numbers have run out. */
  private int nextId;

  private boolean closed;

  /**
   * Its settings, by their identifiers, are ready to be written. Times are in nanoseconds, from any
   * origin.
   */
  public Session(boolean isServer, Map<Integer, Long> values, long now, Listener listener) {
    this.isServer = isServer;
    this.listener = listener;
    nextId = isServer ? 2 : 1;
    allowance = new Allowance(now);
    receiver = new Receiver(this);
    if (!isServer) {
      control.put(FrameReader.PREFACE);
    }
    settings.send(
        values, Frame.start(control, Frame.SETTINGS, 0, 0, values.size() * Settings.ENTRY_SIZE));
  }

  public static Session ofServer(long maxStreams, long maxHeadSize, long now, Listener listener) {
    var values =
        Map.of(
            Settings.MAX_CONCURRENT_STREAMS,
            maxStreams,
            Settings.MAX_HEADER_LIST_SIZE,
            maxHeadSize);
    return new Session(true, values, now, listener);
  }

  /** A client that takes no pushed streams. */
  public static Session ofClient(long maxHeadSize, long now, Listener listener) {
    var values = Map.of(Settings.ENABLE_PUSH, 0L, Settings.MAX_HEADER_LIST_SIZE, maxHeadSize);
    return new Session(false, values, now, listener);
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
    return open(nextId, opener);
  }

  /** The number must be this side's to use, and above those that it has used. */
  public Stream open(int id, Opener opener) {
    nextId = id + 2;
    return add(id, opener);
  }

  /** Opens a server's stream, for the response to a request that the client has not made. */
  public Stream promise(int id, int parent, List<Field> request, Opener opener) {
    Stream stream = open(id, opener);
    stream.admit(0, true);
    block.putInt(id);
    writeBlock(Frame.PUSH_PROMISE, parent, request, false);
    return stream;
  }

  public void changeSettings(Map<Integer, Long> values) {
    int window = settings.initialWindow;
    settings.send(values, writeFrame(Frame.SETTINGS, 0, 0, values.size() * Settings.ENTRY_SIZE));
    shiftReceiveWindows(window);
  }

  public void ping(long payload) {
    allowance.expect(1);
    writeFrame(Frame.PING, 0, 0, Long.BYTES)
        .putInt((int) (payload >>> Integer.SIZE))
        .putInt((int) payload);
  }

  public void sendExtension(int type, int stream, ByteBuffer payload) {
    writeFrame(type, 0, stream, payload.remaining()).put(payload);
  }

  /** How much data the peer may have on its way, for all streams together. */
  public void setConnectionWindow(int size) {
    connectionWindow = size;
    grantConnectionWindow();
  }

  /** Keeps the table with which this side compresses headers below what the peer allows. */
  public void limitHeaderTable(int size) {
    encoder.setCeiling(size);
  }

  /** A session's figures at one moment. All but the stream's number are in bytes. */
  public record State(
      int receiveWindow,
      long sendWindow,
      int lastPeerStream,
      int backlog,
      int sentTable,
      int receivedTable) {}

  public State state() {
    return new State(
        receiveWindow,
        sendWindow,
        receiver.lastPeerId(),
        control.size(),
        encoder.tableSize(),
        receiver.tableSize());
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
    ping(0);
  }

  /** Takes no more streams, and tells the peer which was the last. */
  public void goAway(int code) {
    goAway(code, Integer.MAX_VALUE, ByteBuffer.allocate(0));
  }

  /** As {@link #goAway(int)}, but it names no stream after {@code lastStream}. */
  public void goAway(int code, int lastStream, ByteBuffer detail) {
    if (!closed) {
      writeFrame(Frame.GOAWAY, 0, 0, 8 + detail.remaining())
          .putInt(receiver.acceptNoMore(lastStream))
          .putInt(code)
          .put(detail);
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

  /** Whether a stream's number is of the kind that the peer uses. */
  boolean isPeers(int id) {
    return id != 0 && id % 2 == (isServer ? 1 : 0);
  }

  /** Whether this side has used the number of a stream. */
  boolean hasOpened(int id) {
    return id != 0 && !isPeers(id) && (id < nextId || nextId < 0);
  }

  void settingsAcknowledged() {
    int window = settings.initialWindow;
    settings.acknowledge();
    shiftReceiveWindows(window);
    listener.settingsAcknowledged();
  }

  private void shiftReceiveWindows(int formerInitialWindow) {
    int change = settings.initialWindow - formerInitialWindow;
    streams.values().forEach(stream -> stream.changeReceiveWindow(change));
  }

  Stream add(int id, Opener opener) {
    Stream stream = new Stream(this, id, peerInitialWindow, opener);
    streams.put(id, stream);
    peerStreamCount += isPeers(id) ? 1 : 0;
    // Peers send a priority and a window for a new stream, and servers a reset after an early end.
    allowance.expect(4);
    return stream;
  }

  void forget(Stream stream, boolean completed, boolean inTurn) {
    streams.remove(stream.id);
    peerStreamCount -= isPeers(stream.id) ? 1 : 0;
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
    if (receiveWindow <= connectionWindow / 2) {
      grantConnectionWindow();
    }
  }

  private void grantConnectionWindow() {
    if (receiveWindow < connectionWindow) {
      writeFrame(Frame.WINDOW_UPDATE, 0, 0, 4).putInt(connectionWindow - receiveWindow);
      receiveWindow = connectionWindow;
    }
  }

  Output writeFrame(int type, int flags, int stream, int length) {
    listener.outputReady();
    return Frame.start(control, type, flags, stream, length);
  }

  void writeHeaders(int stream, List<Field> fields, boolean last) {
    writeBlock(Frame.HEADERS, stream, fields, last);
  }

  private void writeBlock(int type, int stream, List<Field> fields, boolean last) {
    encoder.encode(fields, block);
    ByteBuffer bytes = block.take();
    int at = 0;
    do {
      int length = Math.min(bytes.limit() - at, Frame.MAX_PAYLOAD);
      int flags = at + length == bytes.limit() ? Frame.END_HEADERS : 0;
      flags |= last && at == 0 ? Frame.END_STREAM : 0;
      writeFrame(at == 0 ? type : Frame.CONTINUATION, flags, stream, length)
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
