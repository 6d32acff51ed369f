package dev.gyre.node.engine;

import com.oracle.truffle.js.runtime.JSAgent;
import java.lang.reflect.Field;
import java.util.Collection;

/** Looks at the engine's queue of promise jobs, for which it has no accessor. Only traces do. */
final class JobQueue {
  private static final Field QUEUE = queueField();

  /** Not on the module path, unless the engine's package is opened. */
  private static final boolean IS_VISIBLE = QUEUE.trySetAccessible();

  private JobQueue() {}

  static boolean mayHaveJobs(JSAgent agent) {
    try {
      return !IS_VISIBLE || !((Collection<?>) QUEUE.get(agent)).isEmpty();
    } catch (IllegalAccessException impossible) {
      throw new LinkageError("The field is accessible", impossible);
    }
  }

  private static Field queueField() {
    try {
      return JSAgent.class.getDeclaredField("promiseJobsQueue");
    } catch (NoSuchFieldException changed) {
      throw new LinkageError("This version of GraalJS is not supported", changed);
    }
  }
}
