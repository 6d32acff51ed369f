package dev.gyre.loop.backend.linux;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNullElse;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.backend.Launch;
import java.io.File;
import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.util.stream.LongStream;

/** One call of posix_spawnp, with the memory that its arguments need. */
final class PosixSpawn implements AutoCloseable {
  private static final CFunction SPAWN = CFunction.returningInt("posix_spawnp");
  private static final CFunction ACTIONS_INIT = action("init");
  private static final CFunction ACTIONS_DESTROY = action("destroy");
  private static final CFunction ADD_DUP2 = action("adddup2");
  private static final CFunction ADD_OPEN = action("addopen");
  private static final CFunction ADD_CLOSE = action("addclose");
  private static final CFunction ADD_CLOSE_FROM = action("addclosefrom_np");
  private static final CFunction ADD_CHDIR = action("addchdir_np");
  private static final CFunction ATTRIBUTES_INIT = attribute("init");
  private static final CFunction ATTRIBUTES_DESTROY = attribute("destroy");
  private static final CFunction SET_FLAGS = attribute("setflags");
  private static final CFunction SET_MASK = attribute("setsigmask");
  private static final CFunction SET_DEFAULTS = attribute("setsigdefault");

  private static final int SETSIGDEF = 0x04;
  private static final int SETSIGMASK = 0x08;
  private static final int SETSID = 0x80;
  private static final int O_RDWR = 2;
  private static final int SIGSET_SIZE = 128;

  /** Room for either opaque struct: in glibc and musl they take 80 and 336 bytes. */
  private static final int STRUCT_SIZE = 512;

  private final Arena arena = Arena.ofConfined();
  private final long actions = arena.allocate(STRUCT_SIZE, Long.BYTES).address();
  private final long attributes = arena.allocate(STRUCT_SIZE, Long.BYTES).address();

  PosixSpawn() {
    check(ACTIONS_INIT.call(actions));
    check(ATTRIBUTES_INIT.call(attributes));
  }

  void redirect(int childFd, int to) {
    check(ADD_DUP2.call(actions, to, childFd));
  }

  void silence(int childFd) {
    check(ADD_OPEN.call(actions, childFd, string("/dev/null"), O_RDWR, 0, 0));
  }

  /** Returns the child's pid. */
  int start(Launch launch) {
    closeStrays(launch.streams().size());
    if (launch.directory() != null) {
      check(ADD_CHDIR.call(actions, string(launch.directory().toString())));
    }
    // Blocked and ignored signals would outlive the exec.
    MemorySegment signals = arena.allocate(SIGSET_SIZE, Long.BYTES);
    check(SET_MASK.call(attributes, signals.address()));
    check(SET_DEFAULTS.call(attributes, signals.fill((byte) -1).address()));
    check(SET_FLAGS.call(attributes, SETSIGMASK | SETSIGDEF | (launch.detached() ? SETSID : 0)));

    MemorySegment pid = arena.allocate(JAVA_INT);
    long program = string(launch.command().getFirst());
    long arguments =
        terminated(
            LongStream.concat(
                LongStream.of(launch.alias() == null ? program : string(launch.alias())),
                launch.command().stream().skip(1).mapToLong(this::string)));
    long environment = terminated(environment(launch));
    check(SPAWN.callOnce(pid.address(), program, actions, attributes, arguments, environment));
    return pid.get(JAVA_INT, 0);
  }

  @Override
  public void close() {
    ACTIONS_DESTROY.call(actions);
    ATTRIBUTES_DESTROY.call(attributes);
    arena.close();
  }

  /** The JDK opens files and sockets without O_CLOEXEC. */
  private void closeStrays(int first) {
    long result = ADD_CLOSE_FROM.call(actions, first);
    if (result != ErrorCode.ENOSYS.errno()) {
      check(result);
      return;
    }
    // Before glibc 2.34, and on musl. Closing what is no longer open does not fail the spawn.
    for (String name : requireNonNullElse(new File("/proc/self/fd").list(), new String[0])) {
      int fd = Integer.parseInt(name);
      if (fd >= first) {
        check(ADD_CLOSE.call(actions, fd));
      }
    }
  }

  /** Inherited entries are libc's own, so that bytes which are not text survive. */
  private LongStream environment(Launch launch) {
    LongStream.Builder entries = LongStream.builder();
    if (launch.inheritsEnvironment()) {
      long environ = Linker.nativeLinker().defaultLookup().findOrThrow("environ").address();
      for (long slot = pointerAt(environ); slot != 0 && pointerAt(slot) != 0; slot += Long.BYTES) {
        if (!launch.variables().containsKey(nameOf(pointerAt(slot)))) {
          entries.add(pointerAt(slot));
        }
      }
    }
    launch
        .variables()
        .forEach((name, value) -> value.ifPresent(text -> entries.add(string(name + "=" + text))));
    return entries.build();
  }

  private long string(String text) {
    return arena.allocateFrom(text).address();
  }

  private long terminated(LongStream pointers) {
    return arena
        .allocateFrom(JAVA_LONG, LongStream.concat(pointers, LongStream.of(0)).toArray())
        .address();
  }

  private static long pointerAt(long address) {
    return NativeBuffer.view(address, Long.BYTES).getLong();
  }

  @SuppressWarnings("restricted")
  private static String nameOf(long entry) {
    return MemorySegment.ofAddress(entry).reinterpret(Long.MAX_VALUE).getString(0).split("=", 2)[0];
  }

  /** These functions return a positive errno. One that libc lacks gives a negative ENOSYS. */
  private static void check(long result) {
    CFunction.check(-Math.abs(result), "spawn");
  }

  private static CFunction action(String name) {
    return CFunction.returningInt("posix_spawn_file_actions_" + name);
  }

  private static CFunction attribute(String name) {
    return CFunction.returningInt("posix_spawnattr_" + name);
  }
}
