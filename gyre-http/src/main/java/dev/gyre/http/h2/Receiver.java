package dev.gyre.http.h2;

import dev.gyre.http.wire.Output;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What each frame that arrives means for a session, by RFC 9113, section 6. */
final class Receiver {
  /** The header block that is coming in several frames. */
  private static final class Unfinished {
    final int stream;
    final Consumer<ByteBuffer> whenWhole;
    final Output bytes = new Output(Frame.MAX_PAYLOAD);
    int frames;

    Unfinished(int stream, Consumer<ByteBuffer> whenWhole) {
      this.stream = stream;
      this.whenWhole = whenWhole;
    }
  }

  private static final int PRIORITY_SIZE = 5;
  private static final int MOST_SETTINGS = 32;
  private static final int LARGEST_FRAME_SIZE = (1 << 24) - 1;

  private final Session session;
  private final FrameReader frames;
  private final HpackDecoder decoder = new HpackDecoder();
  private final Settings own;
  private @Nullable Unfinished unfinished;
  private boolean hasSettings;
  private boolean peerTakesProtocols;
  private int lastPeerId;
  private int lastAcceptedId = Integer.MAX_VALUE;

  Receiver(Session session) {
    this.session = session;
    own = session.settings;
    frames = new FrameReader(session.isServer);
  }

  boolean hasSettings() {
    return hasSettings;
  }

  int lastPeerId() {
    return lastPeerId;
  }

  int tableSize() {
    return decoder.tableSize();
  }

  /** Returns the last stream that was accepted. */
  int acceptNoMore(int lastStream) {
    lastAcceptedId = Math.min(lastAcceptedId, Math.min(lastPeerId, lastStream));
    return lastAcceptedId;
  }

  void receive(ByteBuffer input) {
    frames.maxPayload = own.frameSize;
    decoder.maxCapacity = own.tableSize;
    while (!session.isClosed()) {
      Frame frame = frames.next(input);
      if (frame == null) {
        return;
      }
      if (!hasSettings && (frame.type() != Frame.SETTINGS || frame.has(Frame.ACK))) {
        throw Violation.protocol("The first frame is not the peer's settings");
      }
      if (unfinished != null) {
        continuation(frame, unfinished);
      } else {
        take(frame);
      }
    }
  }

  private void take(Frame frame) {
    switch (frame.type()) {
      case Frame.DATA -> data(frame);
      case Frame.HEADERS -> headers(frame);
      case Frame.PRIORITY -> priority(frame);
      case Frame.RST_STREAM -> reset(frame);
      case Frame.SETTINGS -> settings(frame);
      case Frame.PING -> ping(frame);
      case Frame.GOAWAY -> goAway(frame);
      case Frame.WINDOW_UPDATE -> windowUpdate(frame);
      case Frame.PUSH_PROMISE -> promise(frame);
      case Frame.CONTINUATION -> throw Violation.protocol("A CONTINUATION continues nothing");
      default -> {
        session.allowance.spendUnlessExpected("unknown frames");
        session.listener.extension(frame.type(), frame.stream(), frame.payload());
      }
    }
  }

  private void data(Frame frame) {
    Stream stream = streamOf(frame.stream());
    ByteBuffer data = frame.content(0);
    int size = frame.payload().remaining();
    boolean last = frame.has(Frame.END_STREAM);
    session.dataArrived(size);
    if (!data.hasRemaining() && (!last || stream == null)) {
      session.allowance.spendUnlessExpected("empty frames");
    }
    if (stream != null) {
      try {
        stream.admit(size, last);
        stream.listener.data(data, last);
        stream.closeIfBothEnded();
      } catch (Violation violation) {
        refuse(stream, violation);
      }
    }
  }

  private void headers(Frame frame) {
    frame.requireStream(true);
    ByteBuffer block = frame.content(frame.has(Frame.HAS_PRIORITY) ? PRIORITY_SIZE : 0);
    if (frame.has(Frame.END_HEADERS)) {
      headerBlock(frame.stream(), block, frame.has(Frame.END_STREAM));
    } else {
      int id = frame.stream();
      boolean last = frame.has(Frame.END_STREAM);
      unfinished = new Unfinished(id, whole -> headerBlock(id, whole, last));
      unfinished.bytes.put(block);
    }
  }

  private void promise(Frame frame) {
    if (session.isServer || !own.takesPushes || !session.hasOpened(frame.stream())) {
      throw Violation.protocol("Pushing is not allowed");
    }
    ByteBuffer block = frame.content(0);
    frame.requireSize(block.remaining() >= Integer.BYTES);
    int id = block.getInt() & Integer.MAX_VALUE;
    if (!session.isPeers(id) || id <= lastPeerId) {
      throw Violation.protocol("A promise is for a stream that cannot be opened");
    }
    if (frame.has(Frame.END_HEADERS)) {
      promisedBlock(id, block);
    } else {
      unfinished = new Unfinished(frame.stream(), whole -> promisedBlock(id, whole));
      unfinished.bytes.put(block);
    }
  }

  private void promisedBlock(int id, ByteBuffer block) {
    List<Field> request = decoder.decode(block, own.maxHeadSize);
    Stream stream = accept(id);
    if (stream != null) {
      stream.reserve();
      try {
        session.listener.promised(stream, request);
      } catch (Violation violation) {
        refuse(stream, violation);
      }
    }
  }

  /** A block that is somewhat too large is still read, so that only its own stream is refused. */
  private void continuation(Frame frame, Unfinished block) {
    if (frame.type() != Frame.CONTINUATION || frame.stream() != block.stream) {
      throw Violation.protocol("Another frame interrupts a header block");
    }
    long mostBytes = 2L * own.maxHeadSize + Frame.MAX_PAYLOAD;
    block.bytes.put(frame.payload());
    if (block.bytes.size() > mostBytes || ++block.frames > mostBytes / 1024) {
      throw new Violation(Code.ENHANCE_YOUR_CALM, "A header block goes on far past the limit");
    }
    if (frame.has(Frame.END_HEADERS)) {
      unfinished = null;
      block.whenWhole.accept(block.bytes.take());
    }
  }

  private void headerBlock(int id, ByteBuffer block, boolean last) {
    List<Field> fields = decoder.decode(block, own.maxHeadSize);
    boolean isNew = session.isServer && id % 2 == 1 && id > lastPeerId;
    Stream stream = isNew ? accept(id) : streamOf(id);
    if (fields == null) {
      // Twice, since the stream that a 431 completes earns one back.
      session.allowance.spend("oversized headers");
      session.allowance.spend("oversized headers");
    }
    if (stream != null) {
      try {
        stream.admit(0, last);
        stream.listener.headers(fields, last);
        stream.closeIfBothEnded();
      } catch (Violation violation) {
        refuse(stream, violation);
      }
    } else if (!isNew) {
      if (session.isServer && fields != null && Messages.isHead(fields)) {
        throw Violation.protocol("A request reuses the number of a stream");
      }
      session.allowance.spendUnlessExpected("headers for closed streams");
    }
  }

  private @Nullable Stream accept(int id) {
    lastPeerId = id;
    if (id <= lastAcceptedId && session.peerStreamCount < own.maxStreams) {
      return session.add(id, session.listener);
    }
    session.allowance.spend("streams past the limit");
    session.writeFrame(Frame.RST_STREAM, 0, id, 4).putInt(Code.REFUSED_STREAM);
    return null;
  }

  /** RFC 9113 has given up these priorities, so streams simply take turns. */
  private void priority(Frame frame) {
    frame.requireStream(true);
    frame.requireSize(frame.payload().remaining() == PRIORITY_SIZE);
    session.allowance.spendUnlessExpected("priorities");
  }

  private void reset(Frame frame) {
    frame.requireSize(frame.payload().remaining() == 4);
    Stream stream = streamOf(frame.stream());
    if (session.isServer) {
      session.allowance.spend("resets");
    } else {
      session.allowance.spendUnlessExpected("resets");
    }
    if (stream != null) {
      stream.close(new Stream.Reset(frame.payload().getInt(), true, null));
    }
  }

  private void settings(Frame frame) {
    ByteBuffer values = frame.payload();
    frame.requireStream(false);
    frame.requireSize(
        frame.has(Frame.ACK)
            ? !values.hasRemaining()
            : values.remaining() % Settings.ENTRY_SIZE == 0);
    session.allowance.spend("settings");
    if (values.remaining() > MOST_SETTINGS * Settings.ENTRY_SIZE) {
      throw new Violation(Code.ENHANCE_YOUR_CALM, "A frame has too many settings");
    }
    if (frame.has(Frame.ACK)) {
      session.settingsAcknowledged();
      return;
    }
    if (!hasSettings) {
      hasSettings = true;
      session.peerStreamLimit = Long.MAX_VALUE;
    }
    Map<Integer, Long> changed = new HashMap<>();
    while (values.hasRemaining()) {
      int id = values.getChar();
      long value = Integer.toUnsignedLong(values.getInt());
      setting(id, value);
      changed.put(id, value);
    }
    session.writeFrame(Frame.SETTINGS, Frame.ACK, 0, 0);
    session.listener.settingsChanged(changed);
  }

  private void setting(int id, long value) {
    switch (id) {
      case Settings.HEADER_TABLE_SIZE -> session.encoder.limitTable(value);
      case Settings.MAX_CONCURRENT_STREAMS -> session.peerStreamLimit = value;
      case Settings.ENABLE_PUSH -> requireSetting(id, value <= (session.isServer ? 1 : 0));
      case Settings.ENABLE_CONNECT_PROTOCOL -> {
        // RFC 8441 does not let a peer take it back.
        requireSetting(id, value == 1 || (value == 0 && !peerTakesProtocols));
        peerTakesProtocols = value == 1;
      }
      case Settings.MAX_FRAME_SIZE ->
          requireSetting(id, value >= Frame.MAX_PAYLOAD && value <= LARGEST_FRAME_SIZE);
      case Settings.INITIAL_WINDOW_SIZE -> {
        int change = (int) Session.checkedWindow(value) - session.peerInitialWindow;
        session.peerInitialWindow += change;
        session.streams.values().forEach(stream -> stream.changeSendWindow(change));
      }
      default -> {
        // Advice, or a setting of an extension that this side has not offered.
      }
    }
  }

  private static void requireSetting(int id, boolean inRange) {
    if (!inRange) {
      throw Violation.protocol("The value of setting " + id + " is out of range");
    }
  }

  private void ping(Frame frame) {
    frame.requireStream(false);
    frame.requireSize(frame.payload().remaining() == 8);
    session.allowance.spendUnlessExpected("pings");
    long payload = frame.payload().getLong(0);
    if (frame.has(Frame.ACK)) {
      session.listener.pingAnswered(payload);
    } else {
      session.writeFrame(Frame.PING, Frame.ACK, 0, 8).put(frame.payload());
      session.listener.pinged(payload);
    }
  }

  private void goAway(Frame frame) {
    frame.requireStream(false);
    frame.requireSize(frame.payload().remaining() >= 8);
    session.allowance.spend("GOAWAY frames");
    int lastSeen = frame.payload().getInt() & Integer.MAX_VALUE;
    session.peerGoesAway = true;
    session.listener.peerGoesAway(frame.payload().getInt(), lastSeen, frame.payload());
    for (Stream stream : List.copyOf(session.streams.values())) {
      if (session.hasOpened(stream.id) && stream.id > lastSeen) {
        stream.close(new Stream.Reset(Code.REFUSED_STREAM, true, null));
      }
    }
  }

  private void windowUpdate(Frame frame) {
    frame.requireSize(frame.payload().remaining() == 4);
    session.allowance.spendUnlessExpected("window updates");
    int more = frame.payload().getInt() & Integer.MAX_VALUE;
    if (more == 0) {
      throw Violation.protocol("A window update adds nothing");
    }
    if (frame.stream() == 0) {
      session.widenSendWindow(more);
      return;
    }
    Stream stream = streamOf(frame.stream());
    if (stream != null) {
      try {
        stream.changeSendWindow(more);
      } catch (Violation violation) {
        refuse(stream, violation);
      }
    }
  }

  /** Null for one that has closed: frames for it may still have been on their way. */
  private @Nullable Stream streamOf(int id) {
    Stream stream = session.streams.get(id);
    if (stream == null && !session.hasOpened(id) && (!session.isPeers(id) || id > lastPeerId)) {
      throw Violation.protocol("A frame is for stream " + id + ", which was never opened");
    }
    return stream;
  }

  /** A peer that makes this side reset streams is as costly as one that resets them itself. */
  private void refuse(Stream stream, Violation violation) {
    stream.reset(new Stream.Reset(violation.code(), false, violation));
    session.allowance.spend("malformed streams");
  }
}
