package dev.gyre.loop.backend;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls about processes and users that the JDK lacks. Signals have their numbers on Linux. */
public interface SystemCalls {
  /** An entry of the user database. Ids are unsigned. */
  record User(String name, int uid, int gid, String home, String shell) {}

  /** An identity of the process. */
  enum Identity {
    UID,
    EUID,
    GID,
    EGID
  }

  void kill(int pid, int signal);

  int priority(int pid);

  void setPriority(int pid, int priority);

  /**
   * The thread keeps its share of the processor, but takes no core from another as it wakes.
   * Nothing changes if it has a policy other than the usual one, or if the system refuses.
   */
  void scheduleAsBatch(int threadId);

  /** User and system time in microseconds, then the 14 counters of struct rusage. */
  long[] resourceUsage(boolean ofThisThread);

  void setIdentity(Identity identity, int id);

  void setGroups(int[] groups);

  void initGroups(String user, int extraGroup);

  @Nullable User user(int uid);

  @Nullable User user(String name);

  @Nullable Integer groupId(String name);

  /** Catches the signal and does nothing, which to the JVM is not the same as ignoring it. */
  void absorb(int signal);

  /**
   * Takes SIGQUIT from the JVM, and runs {@code action} for it on another thread. Running the
   * result gives it back.
   */
  Runnable takeQuitSignal(Runnable action);

  /** Ends the process by SIGABRT. */
  void abort();

  /** Has the process raise the signal once the JVM has shut down, in place of exiting. */
  void raiseAtExit(int signal);

  /** Becomes another program, which keeps descriptors 0 to 2. Returns only by throwing. */
  void execute(String directory, String program, List<String> arguments, List<String> environment);
}
