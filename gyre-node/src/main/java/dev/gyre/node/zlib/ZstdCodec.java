package dev.gyre.node.zlib;

import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.EndDirective;
import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import dev.gyre.node.errors.JsError;
import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Zstandard, in either direction. Its library is optional, so only this class names it. */
final class ZstdCodec extends NativeCodec {
  /**
   * One call of the library. Returns whether all is flushed, or for input whether a frame ended.
   */
  private interface Pump {
    boolean run(ByteBuffer to, ByteBuffer from, EndDirective directive);
  }

  private static final long USUAL_STATE_BYTES = 4L << 20;

  private final boolean compresses;
  private final Map<Integer, Integer> parameters;
  private final byte[] dictionary;
  private final long pledgedSize;
  private final ByteBuffer waiting = ByteBuffer.allocate(INPUT_BYTES).limit(0);
  private final ByteBuffer made = ByteBuffer.allocate(INPUT_BYTES);
  private @Nullable Pump pump;
  private boolean isOver;

  /** Whether the library holds output, or input that a flush would turn into some. */
  private boolean holdsMore;

  private ZstdCodec(
      boolean compresses, Map<Integer, Integer> parameters, byte[] dictionary, long pledgedSize) {
    this.compresses = compresses;
    this.parameters = parameters;
    this.dictionary = dictionary;
    this.pledgedSize = pledgedSize;
  }

  /** The parameters go by the library's numbers. A negative size pledges nothing. */
  static Codec of(
      boolean compresses, Map<Integer, Integer> parameters, byte[] dictionary, long pledgedSize) {
    ZstdCodec codec = new ZstdCodec(compresses, parameters, dictionary, pledgedSize);
    try {
      // So that a bad parameter is refused at once.
      codec.create().run();
    } catch (ZstdException _) {
      throw JsError.error("ERR_ZLIB_INITIALIZATION_FAILED", "Setting parameter failed");
    }
    return codec;
  }

  @Override
  Runnable create() {
    isOver = false;
    holdsMore = false;
    waiting.limit(0);
    return compresses ? createCompressor() : createDecompressor();
  }

  private Runnable createCompressor() {
    var context = new ZstdCompressCtx();
    parameters.forEach((id, value) -> set(context, id, value));
    if (dictionary.length > 0) {
      context.loadDict(dictionary);
    }
    if (pledgedSize >= 0) {
      context.setPledgedSrcSize(pledgedSize);
    }
    pump = context::compressByteBufferStream;
    return context::close;
  }

  private Runnable createDecompressor() {
    var context = new ZstdDecompressCtx();
    parameters.values().forEach(context::setLongMax);
    if (dictionary.length > 0) {
      context.loadDict(dictionary);
    }
    pump = (to, from, _) -> context.decompressByteBufferStream(to, from);
    return context::close;
  }

  private static void set(ZstdCompressCtx context, int id, int value) {
    var _ =
        switch (id) {
          case 100 -> context.setLevel(value);
          case 101 -> context.setWindowLog(value);
          case 102 -> context.setHashLog(value);
          case 103 -> context.setChainLog(value);
          case 104 -> context.setSearchLog(value);
          case 105 -> context.setMinMatch(value);
          case 106 -> context.setTargetLength(value);
          case 107 -> context.setStrategy(value);
          case 160 ->
              context.setEnableLongDistanceMatching(
                  value == 1 ? Zstd.ParamSwitch.ENABLE : Zstd.ParamSwitch.DISABLE);
          case 200 -> context.setContentSize(value != 0);
          case 201 -> context.setChecksum(value != 0);
          case 202 -> context.setDictID(value != 0);
          case 400 -> context.setWorkers(value);
          case 401 -> context.setJobSize(value);
          case 402 -> context.setOverlapLog(value);
          default ->
              throw JsError.error(
                  "ERR_GYRE_UNSUPPORTED", "Gyre does not support the zstd parameter " + id);
        };
  }

  @Override
  long nativeBytes() {
    return USUAL_STATE_BYTES;
  }

  @Override
  @Nullable ByteBuffer produce() {
    while (hasWork()) {
      if (!waiting.hasRemaining()) {
        move(input, waiting.clear());
        waiting.flip();
      }
      EndDirective directive = input.hasRemaining() ? EndDirective.CONTINUE : directive();
      boolean isDone = run(directive);
      if (compresses) {
        holdsMore = !isDone || directive == EndDirective.CONTINUE;
        isOver = isDone && directive == EndDirective.END;
      } else {
        holdsMore = !isDone && !made.hasRemaining();
        isOver = isDone;
      }
      if (made.flip().hasRemaining()) {
        return made;
      }
    }
    if (!isOver && flush == NATIVE_FINISH) {
      throw ZlibException.truncated();
    }
    return null;
  }

  /** A decompressor goes on into any frame that follows, as the format asks. */
  private boolean hasWork() {
    boolean hasInput = waiting.hasRemaining() || input.hasRemaining();
    if (!compresses) {
      return hasInput || holdsMore;
    }
    return hasInput || (flush == NATIVE_FINISH ? !isOver : flush == NATIVE_FLUSH && holdsMore);
  }

  private EndDirective directive() {
    return switch (flush) {
      case NATIVE_FLUSH -> EndDirective.FLUSH;
      case NATIVE_FINISH -> EndDirective.END;
      default -> EndDirective.CONTINUE;
    };
  }

  private boolean run(EndDirective directive) {
    try {
      return requireNonNull(pump).run(made.clear(), waiting, directive);
    } catch (ZstdException failure) {
      throw ZlibException.ofZstd(
          (int) Math.abs(failure.getErrorCode()), String.valueOf(failure.getMessage()));
    }
  }

  @Override
  boolean isOver() {
    return isOver;
  }
}
