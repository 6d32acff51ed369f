package dev.gyre.node.codec;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.Optional;

/** Decodes bytes that may arrive cut in the middle of a character, for TextDecoder. */
public final class StreamingDecoder {
  private final CharsetDecoder decoder;
  private ByteBuffer heldBack = ByteBuffer.allocate(0);

  public StreamingDecoder(Charset charset, boolean fatal) {
    CodingErrorAction action = fatal ? CodingErrorAction.REPORT : CodingErrorAction.REPLACE;
    decoder = charset.newDecoder().onMalformedInput(action).onUnmappableCharacter(action);
  }

  /** Empty if the decoder is fatal and the bytes are invalid. It then starts afresh. */
  public Optional<String> decode(ByteBuffer bytes, boolean isLast) {
    ByteBuffer input =
        ByteBuffer.allocate(heldBack.remaining() + bytes.remaining())
            .put(heldBack)
            .put(bytes)
            .flip();
    CharBuffer text =
        CharBuffer.allocate((int) (input.remaining() * (double) decoder.maxCharsPerByte()) + 2);
    boolean failed = decoder.decode(input, text, isLast).isError();
    if (isLast && !failed) {
      decoder.flush(text);
    }
    if (isLast || failed) {
      decoder.reset();
      input.position(input.limit());
    }
    heldBack = ByteBuffer.allocate(input.remaining()).put(input).flip();
    return failed ? Optional.empty() : Optional.of(text.flip().toString());
  }
}
