package dev.gyre.node.engine;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CoderResult;
import java.nio.charset.CodingErrorAction;
import java.util.List;
import java.util.Optional;
import org.graalvm.shadowed.com.ibm.icu.charset.CharsetDecoderICU;
import org.graalvm.shadowed.com.ibm.icu.charset.CharsetICU;

/** A converter of the engine's ICU, which has the tables that Node decodes with. */
public final class IcuDecoder {
  /** ICU wants room for a whole character before it looks at the next bytes. */
  private static final int SPARE = 16;

  private final CharsetDecoderICU decoder;
  private ByteBuffer heldBack = ByteBuffer.allocate(0);

  public IcuDecoder(String charset, boolean fatal) {
    decoder = (CharsetDecoderICU) CharsetICU.forNameICU(charset).newDecoder();
    if (!fatal) {
      decoder
          .onMalformedInput(CodingErrorAction.REPLACE)
          .onUnmappableCharacter(CodingErrorAction.REPLACE);
      // ICU's own replacement for a single byte can be U+001A.
      for (CoderResult fault :
          List.of(CoderResult.malformedForLength(1), CoderResult.unmappableForLength(1))) {
        decoder.setToUCallback(
            fault,
            (_, _, _, text, _, _, _, _) -> {
              text.put('\ufffd');
              return CoderResult.UNDERFLOW;
            },
            null);
      }
    }
  }

  /** Empty if the decoder is fatal and the bytes are invalid. */
  public Optional<String> decode(ByteBuffer bytes, boolean isLast) {
    ByteBuffer input =
        ByteBuffer.allocate(heldBack.remaining() + bytes.remaining())
            .put(heldBack)
            .put(bytes)
            .flip();
    // No byte becomes more than one unit of UTF-16.
    CharBuffer text = CharBuffer.allocate(input.remaining() + SPARE);
    boolean failed =
        decoder.decode(input, text, isLast).isError() || (isLast && decoder.flush(text).isError());
    if (isLast || failed) {
      decoder.reset();
      input.position(input.limit());
    }
    heldBack = ByteBuffer.allocate(input.remaining()).put(input).flip();
    return failed ? Optional.empty() : Optional.of(text.flip().toString());
  }
}
