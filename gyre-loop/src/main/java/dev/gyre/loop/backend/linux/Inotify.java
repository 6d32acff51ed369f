package dev.gyre.loop.backend.linux;

import static dev.gyre.loop.backend.linux.CFunction.check;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gyre.loop.SystemException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** An inotify instance, as in inotify(7). One thread waits for its events. */
final class Inotify {
  static final int MODIFY = 0x2;
  static final int ATTRIB = 0x4;
  static final int MOVED_FROM = 0x40;
  static final int MOVED_TO = 0x80;
  static final int CREATE = 0x100;
  static final int DELETE = 0x200;
  static final int MOVE_SELF = 0x800;
  static final int QUEUE_OVERFLOW = 0x4000;

  /** The watch has ended: its file is gone, or its file system. */
  static final int IGNORED = 0x8000;

  private static final int WANTED =
      MODIFY | ATTRIB | MOVED_FROM | MOVED_TO | CREATE | DELETE | MOVE_SELF;

  private static final CFunction INIT = CFunction.returningInt("inotify_init1");
  private static final CFunction ADD_WATCH = CFunction.returningInt("inotify_add_watch");
  private static final CFunction REMOVE_WATCH = CFunction.returningInt("inotify_rm_watch");
  private static final CFunction EVENTFD = CFunction.returningInt("eventfd");
  private static final CFunction EVENTFD_WRITE = CFunction.returningInt("eventfd_write");
  private static final CFunction POLL = CFunction.returningInt("poll");
  private static final int POLLIN = 1;

  // struct inotify_event
  private static final int MASK = 4;
  private static final int NAME_SIZE = 12;
  private static final int NAME = 16;

  private static final int BUFFER_SIZE = 64 * 1024;

  /** {@code name} is empty if the event concerns the watched file itself. */
  record Notice(int watch, int mask, String name) {
    boolean has(int bits) {
      return (mask & bits) != 0;
    }
  }

  private final int fd;
  private final int stop;

  Inotify() {
    fd = (int) check(INIT.call(LinuxBackend.CLOEXEC | LinuxBackend.NONBLOCK), "watch");
    try {
      stop = (int) check(EVENTFD.call(0, LinuxBackend.CLOEXEC), "watch");
    } catch (SystemException failure) {
      Descriptor.close(fd);
      throw failure;
    }
  }

  /** Gives one number for one file, by whichever name. */
  int add(String path) {
    try (Arena arena = Arena.ofConfined()) {
      long name = LinuxFiles.cString(arena, path, "watch");
      return (int) check(ADD_WATCH.call(fd, name, WANTED), "watch");
    }
  }

  /** Does nothing if the watch has ended. */
  void remove(int watch) {
    REMOVE_WATCH.call(fd, watch);
  }

  /** Waits for events. Only after {@link #interrupt} are there none. */
  List<Notice> await() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment polled = arena.allocateFrom(JAVA_INT, fd, POLLIN, stop, POLLIN);
      MemorySegment buffer = arena.allocate(BUFFER_SIZE, Long.BYTES);
      while (true) {
        check(POLL.call(polled.address(), 2, -1), "poll");
        // What happened is in the upper half of the word that says what is wanted.
        if (polled.getAtIndex(JAVA_INT, 3) != POLLIN) {
          return List.of();
        }
        long size = LinuxPipe.READ.call(fd, buffer.address(), BUFFER_SIZE);
        if (size != Errno.EAGAIN) {
          return decode(buffer, check(size, "read"));
        }
      }
    }
  }

  void interrupt() {
    check(EVENTFD_WRITE.call(stop, 1), "eventfd_write");
  }

  void close() {
    Descriptor.close(stop);
    Descriptor.close(fd);
  }

  private static List<Notice> decode(MemorySegment buffer, long size) {
    List<Notice> notices = new ArrayList<>();
    for (long at = 0; at < size; ) {
      int nameSize = buffer.get(JAVA_INT, at + NAME_SIZE);
      String name = nameSize == 0 ? "" : buffer.getString(at + NAME);
      notices.add(new Notice(buffer.get(JAVA_INT, at), buffer.get(JAVA_INT, at + MASK), name));
      at += NAME + nameSize;
    }
    return notices;
  }
}
