package dev.gyre.http.websocket.wire;

import static dev.gyre.http.websocket.wire.CloseCodes.INVALID_DATA;
import static dev.gyre.http.websocket.wire.CloseCodes.PROTOCOL_ERROR;
import static dev.gyre.http.websocket.wire.CloseCodes.TOO_BIG;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.http.websocket.wire.Incoming.Violation;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Turns a peer's bytes, split anywhere, into messages and control frames. Each rule is checked as
 * soon as the bytes it concerns are there.
 */
public final class FrameParser {
  private enum Step {
    FIRST_BYTE,
    SECOND_BYTE,
    LENGTH,
    KEY,
    PAYLOAD,
    FINISHED
  }

  private static final int NO_MESSAGE = -1;

  private final boolean masked;
  private final int maxMessageSize;
  private final Payload message = new Payload();
  private final Payload control = new Payload();
  private final Utf8Check text = new Utf8Check();

  private Step step = Step.FIRST_BYTE;
  private int messageOpcode = NO_MESSAGE;
  private int opcode;
  private boolean isFinal;
  private int fieldBytesLeft;
  private long leastLength;
  private long payloadLeft;
  private int key;

  public FrameParser(Role receiver, int maxMessageSize) {
    this.masked = receiver == Role.SERVER;
    this.maxMessageSize = maxMessageSize;
  }

  /** Consumes {@code input} up to the end of the next thing; or all of it, and returns null. */
  public @Nullable Incoming next(ByteBuffer input) {
    Incoming found = null;
    while (found == null && input.hasRemaining()) {
      found =
          switch (step) {
            case FIRST_BYTE -> firstByte(input.get() & 0xFF);
            case SECOND_BYTE -> secondByte(input.get() & 0xFF);
            case LENGTH -> lengthByte(input.get() & 0xFF);
            case KEY -> keyByte(input.get() & 0xFF);
            case PAYLOAD -> payload(input);
            case FINISHED -> skip(input);
          };
    }
    if (found instanceof Incoming.Close || found instanceof Violation) {
      step = Step.FINISHED;
      message.take();
    }
    return found;
  }

  /** The size of the buffers that the parser holds. */
  public long heldBytes() {
    return (long) message.array().length + control.array().length;
  }

  private @Nullable Incoming firstByte(int bits) {
    isFinal = (bits & Frames.FINAL) != 0;
    opcode = bits & Frames.OPCODE_BITS;
    step = Step.SECOND_BYTE;
    if ((bits & Frames.RESERVED_BITS) != 0) {
      return malformed("A reserved bit is set");
    }
    return switch (opcode) {
      case Frames.TEXT, Frames.BINARY -> startMessage();
      case Frames.CONTINUATION ->
          messageOpcode == NO_MESSAGE ? malformed("There is no message to continue") : null;
      case Frames.CLOSE, Frames.PING, Frames.PONG ->
          isFinal ? null : malformed("A control frame is fragmented");
      default -> malformed("Opcode " + opcode + " is reserved");
    };
  }

  private @Nullable Incoming startMessage() {
    if (messageOpcode != NO_MESSAGE) {
      return malformed("A message starts inside another");
    }
    messageOpcode = opcode;
    return null;
  }

  private @Nullable Incoming secondByte(int bits) {
    if (((bits & Frames.MASKED) != 0) != masked) {
      return malformed(masked ? "A client's frame is not masked" : "A server's frame is masked");
    }
    int length = bits & Frames.LENGTH_BITS;
    if (length <= Frames.MAX_SHORT_LENGTH) {
      payloadLeft = length;
      return lengthKnown();
    }
    if (isControl()) {
      return malformed("A control frame is longer than 125 bytes");
    }
    boolean twoBytes = length == Frames.LENGTH_IN_2_BYTES;
    fieldBytesLeft = twoBytes ? Short.BYTES : Long.BYTES;
    leastLength = twoBytes ? Frames.MAX_SHORT_LENGTH + 1 : 0x1_0000;
    step = Step.LENGTH;
    return null;
  }

  private @Nullable Incoming lengthByte(int bits) {
    payloadLeft = (payloadLeft << Byte.SIZE) | bits;
    if (--fieldBytesLeft > 0) {
      return null;
    }
    if (payloadLeft < 0) {
      return malformed("The top bit of a length is set");
    }
    return payloadLeft < leastLength
        ? malformed("A length is not in its shortest form")
        : lengthKnown();
  }

  private @Nullable Incoming lengthKnown() {
    if (!isControl() && payloadLeft > maxMessageSize - message.size()) {
      return new Violation(TOO_BIG, "A message is longer than " + maxMessageSize + " bytes");
    }
    if (!masked) {
      return startPayload();
    }
    fieldBytesLeft = Integer.BYTES;
    step = Step.KEY;
    return null;
  }

  private @Nullable Incoming keyByte(int bits) {
    key = (key << Byte.SIZE) | bits;
    return --fieldBytesLeft > 0 ? null : startPayload();
  }

  private @Nullable Incoming startPayload() {
    step = Step.PAYLOAD;
    return payloadLeft == 0 ? endFrame() : null;
  }

  private @Nullable Incoming payload(ByteBuffer input) {
    Payload target = isControl() ? control : message;
    int from = target.size();
    int count = (int) Math.min(payloadLeft, input.remaining());
    target.append(input, count, isFinal ? from + (int) payloadLeft : maxMessageSize);
    payloadLeft -= count;
    if (masked) {
      key = Frames.mask(ByteBuffer.wrap(target.array()), from, from + count, key);
    }
    boolean isText = !isControl() && messageOpcode == Frames.TEXT;
    if (isText && !text.accepts(target.array(), from, from + count)) {
      return notUtf8("A text message");
    }
    return payloadLeft == 0 ? endFrame() : null;
  }

  private @Nullable Incoming endFrame() {
    step = Step.FIRST_BYTE;
    return switch (opcode) {
      case Frames.PING -> new Incoming.Ping(control.take());
      case Frames.PONG -> new Incoming.Pong(control.take());
      case Frames.CLOSE -> close(control.take());
      default -> isFinal ? endMessage() : null;
    };
  }

  private Incoming endMessage() {
    boolean isText = messageOpcode == Frames.TEXT;
    messageOpcode = NO_MESSAGE;
    if (!isText) {
      return new Incoming.Binary(message.take());
    }
    if (!text.isBetweenCharacters()) {
      return notUtf8("A text message");
    }
    String whole = new String(message.array(), 0, message.size(), UTF_8);
    message.take();
    return new Incoming.Text(whole);
  }

  private boolean isControl() {
    return opcode >= Frames.CLOSE;
  }

  private static Incoming close(ByteBuffer payload) {
    if (!payload.hasRemaining()) {
      return new Incoming.Close(CloseCodes.NO_CODE, "");
    }
    if (payload.remaining() < Short.BYTES) {
      return malformed("A close frame has half a code");
    }
    int code = Short.toUnsignedInt(payload.getShort());
    if (!CloseCodes.maySend(code)) {
      return malformed("Close code " + code + " is not allowed");
    }
    byte[] reason = new byte[payload.remaining()];
    payload.get(reason);
    Utf8Check check = new Utf8Check();
    return check.accepts(reason, 0, reason.length) && check.isBetweenCharacters()
        ? new Incoming.Close(code, new String(reason, UTF_8))
        : notUtf8("A close reason");
  }

  private static @Nullable Incoming skip(ByteBuffer input) {
    input.position(input.limit());
    return null;
  }

  private static Violation malformed(String reason) {
    return new Violation(PROTOCOL_ERROR, reason);
  }

  private static Violation notUtf8(String what) {
    return new Violation(INVALID_DATA, what + " is not valid UTF-8");
  }
}
