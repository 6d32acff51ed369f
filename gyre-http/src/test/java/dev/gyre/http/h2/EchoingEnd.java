package dev.gyre.http.h2;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.http.wire.Output;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntSupplier;

/** A session that echoes each stream's data, and writes down all that it hears and sends. */
final class EchoingEnd implements Session.Listener {
  final List<String> heard = new ArrayList<>();
  final Session session;
  private final boolean isServer;
  private final Output sent = new Output(64);

  EchoingEnd(boolean isServer) {
    this.isServer = isServer;
    session = isServer ? Session.ofServer(4, 1024, 0, this) : Session.ofClient(1024, 0, this);
    for (int i = 0; !isServer && i < 3; i++) {
      session.open(this).sendHeaders(List.of(new Field(":method", "GET")), i == 0);
    }
  }

  /** Feeds the input in pieces. Returns the name of the code that ended the connection, or "". */
  String feed(byte[] input, IntSupplier pieces, long now) {
    try {
      for (int at = 0, size; at < input.length; at += size) {
        size = Math.min(pieces.getAsInt(), input.length - at);
        session.receive(ByteBuffer.wrap(input, at, size), now);
      }
      return "";
    } catch (Violation fatal) {
      return Code.name(fatal.code());
    } finally {
      session.writeTo(sent, Integer.MAX_VALUE);
    }
  }

  String feed(Output frames) {
    return feed(frames.toArray(), () -> Integer.MAX_VALUE, 0);
  }

  /** The frames since the last call, each as its type, flags, stream and payload. */
  List<String> takeSent() {
    ByteBuffer bytes = sent.take();
    var reader = new FrameReader(Session.isPreface(bytes));
    List<String> frames = new ArrayList<>();
    for (Frame frame; (frame = reader.next(bytes)) != null; ) {
      byte[] payload = new byte[frame.payload().remaining()];
      frame.payload().get(payload);
      frames.add(
          frame.type()
              + " "
              + frame.flags()
              + " "
              + frame.stream()
              + " "
              + HexFormat.of().formatHex(payload));
    }
    return frames;
  }

  @Override
  public void outputReady() {}

  @Override
  public Stream.Listener listenerFor(Stream stream) {
    return new Stream.Listener() {
      private boolean begun;

      @Override
      public void headers(List<Field> fields, boolean last) {
        if (fields == null) {
          throw Messages.tooLarge();
        }
        var head =
            begun
                ? null
                : isServer
                    ? Messages.request(fields, last)
                    : Messages.response(fields, last, false);
        var lines = new Output(64);
        (begun ? Messages.trailers(fields, last) : head.fields()).writeTo(lines);
        heard.add(
            stream.id
                + " "
                + (begun ? "" : head.line().text())
                + " "
                + ISO_8859_1.decode(lines.take()));
        if (isServer && !begun) {
          stream.sendHeaders(List.of(new Field(":status", "200")), false);
        }
        begun = true;
        endIf(last);
      }

      @Override
      public void data(ByteBuffer data, boolean last) {
        heard.add(stream.id + " " + data.remaining() + " bytes");
        if (isServer) {
          stream.send(ByteBuffer.allocate(data.remaining()).put(data).flip());
        }
        endIf(last);
      }

      @Override
      public void drained() {}

      @Override
      public void closed(Stream.Reset reset) {
        heard.add(stream.id + " " + (reset == null ? "done" : Code.name(reset.code())));
      }

      private void endIf(boolean last) {
        if (last && !stream.hasEnded()) {
          stream.end(List.of());
        }
      }
    };
  }
}
