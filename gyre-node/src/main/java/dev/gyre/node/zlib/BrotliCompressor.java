package dev.gyre.node.zlib;

import static java.util.Objects.requireNonNull;

import com.aayushatharva.brotli4j.encoder.Encoder;
import com.aayushatharva.brotli4j.encoder.EncoderJNI;
import com.aayushatharva.brotli4j.encoder.EncoderJNI.Operation;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Compresses with Brotli. */
public final class BrotliCompressor extends NativeCodec {
  private final int mode;
  private final int quality;
  private final int windowBits;
  private EncoderJNI.@Nullable Wrapper encoder;
  private Operation latest = Operation.PROCESS;

  public BrotliCompressor(int mode, int quality, int windowBits) {
    this.mode = mode;
    this.quality = quality;
    this.windowBits = windowBits;
  }

  @Override
  Runnable create() throws IOException {
    requireBrotli();
    latest = Operation.PROCESS;
    encoder = new EncoderJNI.Wrapper(INPUT_BYTES, quality, windowBits, Encoder.Mode.of(mode));
    return encoder::destroy;
  }

  /** The window, and the tables that find matches in it. */
  @Override
  long nativeBytes() {
    return (quality < 10 ? 1L : 4L) << windowBits;
  }

  @Override
  @Nullable ByteBuffer produce() {
    EncoderJNI.Wrapper library = requireNonNull(encoder);
    while (library.isSuccess() && !library.hasMoreOutput()) {
      if (library.isFinished()) {
        return null;
      } else if (library.hasRemainingInput() || latest == Operation.FINISH) {
        library.push(latest, 0);
      } else if (input.hasRemaining()) {
        latest = Operation.PROCESS;
        library.push(latest, move(input, library.getInputBuffer().clear()));
      } else if (flush == NATIVE_FINISH || (flush == NATIVE_FLUSH && latest != Operation.FLUSH)) {
        latest = flush == NATIVE_FINISH ? Operation.FINISH : Operation.FLUSH;
        library.push(latest, 0);
      } else {
        return null;
      }
    }
    if (!library.isSuccess()) {
      throw ZlibException.corrupt("Compression failed");
    }
    return library.pull();
  }

  @Override
  boolean isOver() {
    return requireNonNull(encoder).isFinished();
  }
}
