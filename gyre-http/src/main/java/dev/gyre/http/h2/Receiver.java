package dev.gyre.http.h2;

import dev.gyre.http.wire.Output;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What each frame that arrives means for a session, by RFC 9113, section 6. */
final class Receiver {
  /** The header block that is coming in several frames. */
  private static final class Unfinished {
    final int stream;
    final boolean last;
    final Output bytes = new Output(Frame.MAX_PAYLOAD);
    int frames;

    Unfinished(int stream, boolean last) {
      this.stream = stream;
      this.last = last;
    }
  }

  private static final int PRIORITY_SIZE = 5;
  private static final int SETTING_SIZE = 6;
  private static final int MOST_SETTINGS = 32;
  private static final int LARGEST_FRAME_SIZE = (1 << 24) - 1;

  private final Session session;
  private final FrameReader frames;
  private final HpackDecoder decoder = new HpackDecoder();
  private final int maxStreams;
  private final int maxHeadSize;
  private @Nullable Unfinished unfinished;
  private boolean hasSettings;
  private int lastPeerId;
  private int lastAcceptedId = Integer.MAX_VALUE;

  Receiver(Session session, int maxStreams, int maxHeadSize) {
    this.session = session;
    this.maxStreams = maxStreams;
    this.maxHeadSize = maxHeadSize;
    frames = new FrameReader(session.isServer);
  }

  boolean hasSettings() {
    return hasSettings;
  }

  /** Returns the last stream that was accepted. */
  int acceptNoMore() {
    lastAcceptedId = Math.min(lastAcceptedId, lastPeerId);
    return lastAcceptedId;
  }

  void receive(ByteBuffer input) {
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
      case Frame.PUSH_PROMISE -> throw Violation.protocol("Pushing is not allowed");
      case Frame.CONTINUATION -> throw Violation.protocol("A CONTINUATION continues nothing");
      default -> session.allowance.spendUnlessExpected("unknown frames");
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
      unfinished = new Unfinished(frame.stream(), frame.has(Frame.END_STREAM));
      unfinished.bytes.put(block);
    }
  }

  /** A block that is somewhat too large is still read, so that only its own stream is refused. */
  private void continuation(Frame frame, Unfinished block) {
    if (frame.type() != Frame.CONTINUATION || frame.stream() != block.stream) {
      throw Violation.protocol("Another frame interrupts a header block");
    }
    long mostBytes = 2L * maxHeadSize + Frame.MAX_PAYLOAD;
    block.bytes.put(frame.payload());
    if (block.bytes.size() > mostBytes || ++block.frames > mostBytes / 1024) {
      throw new Violation(Code.ENHANCE_YOUR_CALM, "A header block goes on far past the limit");
    }
    if (frame.has(Frame.END_HEADERS)) {
      unfinished = null;
      headerBlock(block.stream, block.bytes.take(), block.last);
    }
  }

  private void headerBlock(int id, ByteBuffer block, boolean last) {
    List<Field> fields = decoder.decode(block, maxHeadSize);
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
    if (id <= lastAcceptedId && session.streams.size() < maxStreams) {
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
        frame.has(Frame.ACK) ? !values.hasRemaining() : values.remaining() % SETTING_SIZE == 0);
    session.allowance.spend("settings");
    if (values.remaining() > MOST_SETTINGS * SETTING_SIZE) {
      throw new Violation(Code.ENHANCE_YOUR_CALM, "A frame has too many settings");
    }
    if (!frame.has(Frame.ACK)) {
      if (!hasSettings) {
        hasSettings = true;
        session.peerStreamLimit = Long.MAX_VALUE;
      }
      while (values.hasRemaining()) {
        setting(values.getChar(), Integer.toUnsignedLong(values.getInt()));
      }
      session.writeFrame(Frame.SETTINGS, Frame.ACK, 0, 0);
      session.listener.settingsChanged();
    }
  }

  private void setting(int id, long value) {
    switch (id) {
      case Session.HEADER_TABLE_SIZE -> session.encoder.limitTable(value);
      case Session.MAX_CONCURRENT_STREAMS -> session.peerStreamLimit = value;
      case Session.ENABLE_PUSH -> requireSetting(id, value <= (session.isServer ? 1 : 0));
      case Session.MAX_FRAME_SIZE ->
          requireSetting(id, value >= Frame.MAX_PAYLOAD && value <= LARGEST_FRAME_SIZE);
      case Session.INITIAL_WINDOW_SIZE -> {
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
    if (frame.has(Frame.ACK)) {
      session.listener.pingAnswered();
    } else {
      session.writeFrame(Frame.PING, Frame.ACK, 0, 8).put(frame.payload());
    }
  }

  private void goAway(Frame frame) {
    frame.requireStream(false);
    frame.requireSize(frame.payload().remaining() >= 8);
    session.allowance.spend("GOAWAY frames");
    int lastSeen = frame.payload().getInt() & Integer.MAX_VALUE;
    session.peerGoesAway = true;
    session.listener.peerGoesAway(frame.payload().getInt());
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
    if (stream == null && !session.hasOpened(id) && (id % 2 == 0 || id > lastPeerId)) {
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
