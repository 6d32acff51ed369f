package dev.gyre.http;

import dev.gyre.http.h2.Field;
import dev.gyre.http.h2.Messages;
import dev.gyre.http.h2.Session;
import dev.gyre.http.h2.Stream;
import dev.gyre.http.wire.Fields;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.door.LoopDoor;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The two bodies of one stream, whose flow control it ties to their reader and their writer. */
final class Http2Channel implements BodyChannel {
  /** Once a body is being read. Until then the peer may send only 64 KiB of it. */
  private static final int READING_WINDOW = 512 * 1024;

  private static final byte[] NO_BODY = {};

  final Stream stream;
  private final EventLoop loop;
  private @Nullable List<Consumer<@Nullable RuntimeException>> waiting;
  private @Nullable RuntimeException failure;
  private byte[] lent = NO_BODY;
  private long received;

  Http2Channel(EventLoop loop, Stream stream) {
    this.loop = loop;
    this.stream = stream;
  }

  @Override
  public void write(ByteBuffer data) {
    stream.send(copyOf(data));
  }

  @Override
  @SuppressWarnings("ByteBufferBackingArray") // The whole array is what stays in memory.
  public void lend(ByteBuffer data) {
    lent = data.array();
    stream.send(data);
  }

  @Override
  public void end(Fields trailers) {
    stream.end(trailers.size() == 0 ? List.of() : Messages.append(trailers, new ArrayList<>()));
  }

  @Override
  public void whenWritten(Consumer<@Nullable RuntimeException> done) {
    if (waiting == null) {
      waiting = new ArrayList<>();
    }
    waiting.add(done);
    if (stream.queuedBytes() == 0) {
      drained();
    }
  }

  /** Not at once: a writer that is never held back would keep the loop from its other work. */
  void drained() {
    List<Consumer<@Nullable RuntimeException>> due = waiting;
    RuntimeException outcome = failure;
    waiting = null;
    if (due != null) {
      LoopDoor.forHandles(loop).inPendingPhase(() -> due.forEach(done -> done.accept(outcome)));
    }
  }

  void fail(RuntimeException reason) {
    failure = reason;
    drained();
  }

  /** The array that the unsent bytes are a part of, if they are not copies. */
  byte[] lent() {
    return stream.queuedBytes() > 0 ? lent : NO_BODY;
  }

  long unsentCopies() {
    return lent.length > 0 ? 0 : stream.queuedBytes();
  }

  /** How many bytes have moved, either way. */
  long progress() {
    return received + stream.sentBytes();
  }

  void receive(ByteBuffer data, boolean last, IncomingBody body, long announced) {
    received += data.remaining();
    Messages.checkLength(announced, received, last);
    if (data.hasRemaining() && !body.isClosed()) {
      body.add(copyOf(data));
    }
    if (last) {
      body.complete(Fields.NONE);
    }
    grantFor(body);
  }

  void receiveTrailers(
      @Nullable List<Field> fields, boolean last, IncomingBody body, long announced) {
    if (fields == null) {
      throw Messages.tooLarge();
    }
    Fields trailers = Messages.trailers(fields, last);
    Messages.checkLength(announced, received, true);
    body.complete(trailers);
  }

  void grantFor(IncomingBody body) {
    if (!body.isFull()) {
      stream.grant(body.isWanted() ? READING_WINDOW : Session.INITIAL_WINDOW);
    }
  }

  private static ByteBuffer copyOf(ByteBuffer data) {
    return ByteBuffer.allocate(data.remaining()).put(0, data, data.position(), data.remaining());
  }
}
