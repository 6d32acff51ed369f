package dev.gyre.node.zlib;

import static java.util.Objects.requireNonNull;

import com.aayushatharva.brotli4j.decoder.DecoderJNI;
import com.aayushatharva.brotli4j.decoder.DecoderJNI.Status;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Decompresses Brotli. */
public final class BrotliDecompressor extends NativeCodec {
  private DecoderJNI.@Nullable Wrapper decoder;

  public BrotliDecompressor() {}

  @Override
  Runnable create() throws IOException {
    requireBrotli();
    decoder = new DecoderJNI.Wrapper(INPUT_BYTES);
    return decoder::destroy;
  }

  /** Its window grows with the output, usually up to 4 MiB. */
  @Override
  long nativeBytes() {
    return 2 << 20;
  }

  @Override
  @Nullable ByteBuffer produce() {
    DecoderJNI.Wrapper library = requireNonNull(decoder);
    while (true) {
      Status status = library.getStatus();
      if (status == Status.ERROR) {
        throw ZlibException.corrupt("Decompression failed");
      } else if (status == Status.NEEDS_MORE_OUTPUT || library.hasOutput()) {
        return library.pull();
      } else if (status == Status.OK) {
        library.push(0);
      } else if (status == Status.NEEDS_MORE_INPUT && input.hasRemaining()) {
        library.push(move(input, library.getInputBuffer().clear()));
      } else if (status == Status.NEEDS_MORE_INPUT && flush == NATIVE_FINISH) {
        throw ZlibException.truncated();
      } else {
        return null;
      }
    }
  }

  @Override
  boolean isOver() {
    return requireNonNull(decoder).getStatus() == Status.DONE;
  }
}
