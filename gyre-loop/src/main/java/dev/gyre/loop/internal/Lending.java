package dev.gyre.loop.internal;

import dev.gyre.loop.io.StreamHandle;
import java.nio.ByteBuffer;

/** Writing without a copy, so that peers that read slowly can all share one large body. */
public interface Lending {
  Hidden<Lending> INSTANCE = new Hidden<>(StreamHandle.class);

  /** As {@link StreamHandle#write(ByteBuffer)}, but the bytes are the stream's until written. */
  void lend(StreamHandle stream, ByteBuffer data);
}
