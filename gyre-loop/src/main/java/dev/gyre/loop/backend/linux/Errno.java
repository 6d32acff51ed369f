package dev.gyre.loop.backend.linux;

import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;

/** Where a downcall leaves errno, before the JVM's own calls can overwrite it. */
public final class Errno {
  public static final int EAGAIN = -11;
  static final int EINPROGRESS = -115;

  private static final MemoryLayout LAYOUT = Linker.Option.captureStateLayout();
  private static final int OFFSET =
      (int) LAYOUT.byteOffset(MemoryLayout.PathElement.groupElement("errno"));
  private static final ThreadLocal<Errno> PER_THREAD = ThreadLocal.withInitial(Errno::new);

  private final NativeBuffer memory = NativeBuffer.allocate((int) LAYOUT.byteSize());
  final MemorySegment segment = MemorySegment.ofBuffer(memory.bytes());

  private Errno() {}

  static Errno ofThisThread() {
    return PER_THREAD.get();
  }

  int value() {
    return memory.bytes().getInt(OFFSET);
  }
}
