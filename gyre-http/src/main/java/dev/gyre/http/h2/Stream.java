package dev.gyre.http.h2;

import dev.gyre.http.wire.Output;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** One request and its response. Once it is closed, whatever is sent on it is dropped. */
public final class Stream {
  /** What the peer does on a stream. A {@link Violation} that this throws resets that stream. */
  public interface Listener {
    /** A head or trailers; null for those that are larger than the session's limit. */
    void headers(@Nullable List<Field> fields, boolean last);

    /** The buffer is valid during the call. The peer sends more as {@link #grant} allows. */
    void data(ByteBuffer data, boolean last);

    /** All the data that was queued has been written. */
    void drained();

    /** Comes once, and last: with null if both sides ended, or else with the reset. */
    void closed(@Nullable Reset reset);
  }

  /**
   * How a stream was cut off.
   *
   * @param violation the peer's fault, if that is why this side reset it
   */
  public record Reset(int code, boolean byPeer, @Nullable Violation violation) {}

  /** Window updates for smaller frames count as a flood: they would have data sent by the byte. */
  private static final int WORTHWHILE_FRAME = 128;

  final int id;
  final Listener listener;
  private final Session session;
  private final Queue<ByteBuffer> queue = new ArrayDeque<>(1);

  /** Set once this side's end has been asked for. It follows the queue. */
  private @Nullable List<Field> trailers;

  private long queuedBytes;
  private long sentBytes;
  private long sendWindow;
  private int receiveWindow;
  private boolean inTurn;
  private boolean ended;
  private boolean peerEnded;
  private boolean closed;

  Stream(Session session, int id, int sendWindow, Session.Opener opener) {
    this.session = session;
    this.id = id;
    this.sendWindow = sendWindow;
    receiveWindow = session.settings.initialWindow;
    listener = opener.listenerFor(this);
  }

  /** Sends a head, before any data. */
  public void sendHeaders(List<Field> fields, boolean last) {
    if (!closed) {
      session.writeHeaders(id, fields, last);
      ended = last;
      closeIfBothEnded();
    }
  }

  /** Queues the buffer itself, which must stay unchanged. */
  public void send(ByteBuffer data) {
    if (!closed && data.hasRemaining()) {
      queue.add(data);
      queuedBytes += data.remaining();
      awaitTurn();
      // Even if its window is shut: the owner then learns that it waits.
      session.listener.outputReady();
    }
  }

  /** Ends this side after what is queued, with the trailers if there are any. */
  public void end(List<Field> lastFields) {
    if (closed) {
      return;
    }
    if (!queue.isEmpty()) {
      trailers = lastFields;
    } else if (!lastFields.isEmpty()) {
      sendHeaders(lastFields, true);
    } else {
      session.writeFrame(Frame.DATA, Frame.END_STREAM, id, 0);
      ended = true;
      closeIfBothEnded();
    }
  }

  /** Lets the peer have up to {@code window} bytes on their way, once half of that has come. */
  public void grant(int window) {
    if (!closed && !peerEnded && receiveWindow <= window / 2 && receiveWindow < window) {
      session.writeFrame(Frame.WINDOW_UPDATE, 0, id, 4).putInt(window - receiveWindow);
      receiveWindow = window;
    }
  }

  public void reset(int code) {
    reset(new Reset(code, false, null));
  }

  public int id() {
    return id;
  }

  /** How much more the peer may send. */
  public int receiveWindow() {
    return receiveWindow;
  }

  public long queuedBytes() {
    return queuedBytes;
  }

  /** How much data has left the queue. */
  public long sentBytes() {
    return sentBytes;
  }

  /** Whether this side's end has been written. */
  public boolean hasEnded() {
    return ended;
  }

  public boolean isClosed() {
    return closed;
  }

  void reset(Reset reset) {
    if (!closed) {
      session.writeFrame(Frame.RST_STREAM, 0, id, 4).putInt(reset.code);
      close(reset);
    }
  }

  void close(@Nullable Reset reset) {
    if (!closed) {
      closed = true;
      queue.clear();
      queuedBytes = 0;
      session.forget(this, reset == null, inTurn);
      listener.closed(reset);
    }
  }

  /** Before the listener hears of a frame that counts {@code size} against the window. */
  void admit(int size, boolean last) {
    if (peerEnded) {
      throw new Violation(Code.STREAM_CLOSED, "A frame follows the end of its stream");
    }
    if (size > Math.max(receiveWindow, 0)) {
      throw new Violation(Code.FLOW_CONTROL_ERROR, "A stream has more data than its window");
    }
    receiveWindow -= size;
    peerEnded = last;
  }

  void closeIfBothEnded() {
    if (ended && peerEnded) {
      close(null);
    }
  }

  /** A stream that a server has promised is one on which the client sends nothing. */
  void reserve() {
    ended = true;
  }

  void changeReceiveWindow(int change) {
    receiveWindow += change;
  }

  void changeSendWindow(int change) {
    sendWindow = Session.checkedWindow(sendWindow + change);
    awaitTurn();
  }

  /** Takes its turn: writes one frame of at most {@code most} bytes, and returns how many. */
  int writeData(Output out, int most) {
    inTurn = false;
    int size = (int) Math.min(Math.min(queuedBytes, sendWindow), most);
    if (size <= 0) {
      return 0;
    }
    queuedBytes -= size;
    sentBytes += size;
    sendWindow -= size;
    ended = queuedBytes == 0 && trailers != null && trailers.isEmpty();
    Frame.start(out, Frame.DATA, ended ? Frame.END_STREAM : 0, id, size);
    move(size, out);
    if (size >= WORTHWHILE_FRAME || queuedBytes == 0) {
      // One update for the stream and one for the connection.
      session.allowance.expect(2);
    }
    if (queuedBytes > 0) {
      awaitTurn();
    } else {
      emptied();
    }
    return size;
  }

  private void move(int size, Output out) {
    for (int left = size; left > 0; ) {
      ByteBuffer first = queue.element();
      if (first.remaining() <= left) {
        left -= first.remaining();
        out.put(queue.remove());
      } else {
        out.put(first.slice(first.position(), left));
        first.position(first.position() + left);
        left = 0;
      }
    }
  }

  private void emptied() {
    if (trailers != null && !ended) {
      session.writeHeaders(id, trailers, true);
      ended = true;
    }
    listener.drained();
    closeIfBothEnded();
  }

  private void awaitTurn() {
    if (!inTurn && queuedBytes > 0 && sendWindow > 0) {
      inTurn = true;
      session.awaitTurn(this);
    }
  }
}
