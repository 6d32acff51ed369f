package dev.gyre.node.zlib;

import com.aayushatharva.brotli4j.Brotli4jLoader;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** What the codecs of native libraries share: the library's native state, and its output. */
abstract sealed class NativeCodec extends Codec
    permits BrotliCompressor, BrotliDecompressor, ZstdCodec {
  static final int INPUT_BYTES = 64 * 1024;

  // The flush modes, which Brotli and zstd number alike.
  static final int NATIVE_FLUSH = 1;
  static final int NATIVE_FINISH = 2;

  /** A view of native memory, valid until the library is called again. */
  private ByteBuffer produced = ByteBuffer.allocate(0);

  private Cleaner.@Nullable Cleanable state;

  @Override
  final boolean fill(ByteBuffer output) {
    if (state == null) {
      state = NativeLoad.hold(this, nativeBytes(), open());
    }
    while (output.hasRemaining()) {
      ByteBuffer next = produced.hasRemaining() ? produced : produce();
      if (next == null) {
        return isOver();
      }
      produced = next;
      move(produced, output);
    }
    return false;
  }

  @Override
  final void reset() {
    release();
  }

  @Override
  final void release() {
    produced = ByteBuffer.allocate(0);
    if (state != null) {
      state.clean();
      state = null;
    }
  }

  /** Makes the native state. Returns what frees it, which must not refer to this codec. */
  abstract Runnable create() throws IOException;

  /** About how much memory that state comes to use. */
  abstract long nativeBytes();

  /** The next output; null if there is none without more input. */
  abstract @Nullable ByteBuffer produce();

  abstract boolean isOver();

  /** As much as fits. Returns how much that was. */
  static int move(ByteBuffer from, ByteBuffer to) {
    int count = Math.min(from.remaining(), to.remaining());
    to.put(from.slice(from.position(), count));
    from.position(from.position() + count);
    return count;
  }

  static void requireBrotli() {
    if (!Brotli4jLoader.isAvailable()) {
      throw ZlibException.unavailable("Brotli: " + Brotli4jLoader.getUnavailabilityCause());
    }
  }

  private Runnable open() {
    try {
      return create();
    } catch (IOException refused) {
      throw ZlibException.unavailable("the codec: " + refused.getMessage());
    }
  }
}
