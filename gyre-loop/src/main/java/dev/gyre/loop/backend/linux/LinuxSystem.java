package dev.gyre.loop.backend.linux;

import static dev.gyre.loop.backend.linux.CFunction.check;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gyre.loop.backend.SystemCalls;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** These calls are rare, so each looks its function up afresh. */
final class LinuxSystem implements SystemCalls {
  private static final int PRIO_PROCESS = 0;
  private static final int SCHED_OTHER = 0;
  private static final int SCHED_BATCH = 3;
  private static final int RUSAGE_SELF = 0;
  private static final int RUSAGE_THREAD = 1;
  private static final int RUSAGE_WORDS = 18;
  private static final int CLOSE_RANGE_CLOEXEC = 4;
  private static final long MICROS = 1_000_000;

  /** The system call gives this minus the priority, so that no result looks like a failure. */
  private static final int PRIORITY_BIAS = 20;

  private static final int SYS_GETPRIORITY = LinuxSupport.X86_64 ? 140 : 141;

  /** Of struct passwd, which is the larger; struct group has its id where that has the uid. */
  private static final int ENTRY_SIZE = 48;

  private static final int ID_OFFSET = 16;
  private static final int GID_OFFSET = 20;
  private static final int HOME_OFFSET = 32;
  private static final int SHELL_OFFSET = 40;
  private static final int ENTRY_TEXT_SIZE = 1 << 20;

  @Override
  public void kill(int pid, int signal) {
    call("kill", pid, signal, 0);
  }

  @Override
  public int priority(int pid) {
    long biased = CFunction.returningLong("syscall").call(SYS_GETPRIORITY, PRIO_PROCESS, pid);
    return PRIORITY_BIAS - (int) check(biased, "getpriority");
  }

  @Override
  public void setPriority(int pid, int priority) {
    call("setpriority", PRIO_PROCESS, pid, priority);
  }

  @Override
  public void scheduleAsBatch(int threadId) {
    if (CFunction.returningInt("sched_getscheduler").call(threadId) == SCHED_OTHER) {
      try (Arena arena = Arena.ofConfined()) {
        long noPriority = arena.allocate(JAVA_INT).address();
        CFunction.returningInt("sched_setscheduler").call(threadId, SCHED_BATCH, noPriority);
      }
    }
  }

  @Override
  public long[] resourceUsage(boolean ofThisThread) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment struct = arena.allocate(JAVA_LONG, RUSAGE_WORDS);
      call("getrusage", ofThisThread ? RUSAGE_THREAD : RUSAGE_SELF, struct.address(), 0);
      long[] words = struct.toArray(JAVA_LONG);
      long[] usage = Arrays.copyOfRange(words, 2, RUSAGE_WORDS);
      usage[0] = words[0] * MICROS + words[1];
      usage[1] = words[2] * MICROS + words[3];
      return usage;
    }
  }

  @Override
  public void setIdentity(Identity identity, int id) {
    call("set" + identity.name().toLowerCase(Locale.ROOT), id, 0, 0);
  }

  @Override
  public void setGroups(int[] groups) {
    try (Arena arena = Arena.ofConfined()) {
      call("setgroups", groups.length, arena.allocateFrom(JAVA_INT, groups).address(), 0);
    }
  }

  @Override
  public void initGroups(String user, int extraGroup) {
    try (Arena arena = Arena.ofConfined()) {
      call("initgroups", arena.allocateFrom(user).address(), extraGroup, 0);
    }
  }

  @Override
  public @Nullable User user(int uid) {
    return lookUp("getpwuid_r", _ -> uid, LinuxSystem::userOf);
  }

  @Override
  public @Nullable User user(String name) {
    return lookUp("getpwnam_r", arena -> arena.allocateFrom(name).address(), LinuxSystem::userOf);
  }

  @Override
  public @Nullable Integer groupId(String name) {
    return lookUp(
        "getgrnam_r",
        arena -> arena.allocateFrom(name).address(),
        entry -> entry.get(JAVA_INT, ID_OFFSET));
  }

  @Override
  public void absorb(int signal) {
    long harmless = CFunction.returningInt("getpid").address();
    check(CFunction.returningLong("signal").call(signal, harmless), "sigaction");
  }

  @Override
  public Runnable takeQuitSignal(Runnable action) {
    return QuitSignal.take(action);
  }

  @Override
  public void abort() {
    call("abort", 0, 0, 0);
  }

  /** Shutdown hooks run side by side, so only libc has a place that comes after them all. */
  @Override
  public void raiseAtExit(int signal) {
    call("__cxa_atexit", CFunction.returningInt("raise").address(), signal, 0);
  }

  @Override
  public void execute(
      String directory, String program, List<String> arguments, List<String> environment) {
    // The JDK opens files and sockets without O_CLOEXEC.
    call("close_range", 3, -1, CLOSE_RANGE_CLOEXEC);
    try (Arena arena = Arena.ofConfined()) {
      call("chdir", arena.allocateFrom(directory).address(), 0, 0);
      long path = arena.allocateFrom(program).address();
      call("execve", path, vector(arena, arguments), vector(arena, environment));
    }
  }

  private static void call(String name, long a, long b, long c) {
    check(CFunction.returningInt(name).call(a, b, c), name);
  }

  private static long vector(Arena arena, List<String> strings) {
    long[] pointers = strings.stream().mapToLong(s -> arena.allocateFrom(s).address()).toArray();
    return arena.allocateFrom(JAVA_LONG, Arrays.copyOf(pointers, pointers.length + 1)).address();
  }

  private static <T> @Nullable T lookUp(
      String function, ToLongFunction<Arena> key, Function<MemorySegment, T> read) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment entry = arena.allocate(ENTRY_SIZE, Long.BYTES);
      MemorySegment found = arena.allocate(JAVA_LONG);
      long text = arena.allocate(ENTRY_TEXT_SIZE).address();
      long errno =
          CFunction.returningInt(function)
              .callOnce(
                  key.applyAsLong(arena),
                  entry.address(),
                  text,
                  ENTRY_TEXT_SIZE,
                  found.address(),
                  0);
      check(-Math.abs(errno), function);
      return found.get(JAVA_LONG, 0) == 0 ? null : read.apply(entry);
    }
  }

  private static User userOf(MemorySegment entry) {
    return new User(
        stringAt(entry, 0),
        entry.get(JAVA_INT, ID_OFFSET),
        entry.get(JAVA_INT, GID_OFFSET),
        stringAt(entry, HOME_OFFSET),
        stringAt(entry, SHELL_OFFSET));
  }

  @SuppressWarnings("restricted")
  private static String stringAt(MemorySegment entry, int offset) {
    return MemorySegment.ofAddress(entry.get(JAVA_LONG, offset))
        .reinterpret(Long.MAX_VALUE)
        .getString(0);
  }
}
