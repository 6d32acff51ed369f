package dev.gyre.loop.backend.linux;

import static dev.gyre.loop.backend.linux.CFunction.check;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.backend.TreeCalls;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** An open directory, read a buffer of {@code struct linux_dirent64} at a time. */
final class LinuxDirectory implements TreeCalls.Cursor {
  // glibc wraps getdents64 only from 2.30.
  private static final CFunction SYSCALL = CFunction.returningLong("syscall");
  private static final int GETDENTS64 = LinuxSupport.X86_64 ? 217 : 61;

  private static final int BUFFER_SIZE = 32 * 1024;
  private static final int RECLEN = 16;
  private static final int TYPE = 18;
  private static final int NAME = 19;

  /** DT_REG and the like are the type bits of a mode, moved down by this much. */
  private static final int TYPE_SHIFT = 12;

  private final int fd;
  private final Queue<TreeCalls.Entry> buffered = new ArrayDeque<>();
  private boolean ended;

  LinuxDirectory(int fd) {
    this.fd = fd;
  }

  @Override
  public TreeCalls.@Nullable Entry next() {
    while (buffered.isEmpty() && !ended) {
      fill();
    }
    return buffered.poll();
  }

  @Override
  public void close() {
    LinuxFiles.INSTANCE.close(fd);
  }

  private void fill() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment memory = arena.allocate(BUFFER_SIZE, Long.BYTES);
      long result = SYSCALL.call(GETDENTS64, fd, memory.address(), BUFFER_SIZE);
      // A directory that was removed while open has ended, as readdir has it.
      long size = result == ErrorCode.ENOENT.errno() ? 0 : check(result, "readdir");
      ended = size == 0;
      ByteBuffer records = memory.asByteBuffer().order(ByteOrder.nativeOrder());
      for (int at = 0; at < size; at += records.getChar(at + RECLEN)) {
        String name = LinuxFiles.nameAt(memory, (long) at + NAME);
        if (!name.equals(".") && !name.equals("..")) {
          buffered.add(new TreeCalls.Entry(name, records.get(at + TYPE) << TYPE_SHIFT));
        }
      }
    }
  }
}
