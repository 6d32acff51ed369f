package dev.gyre.node.runtime;

import dev.gyre.node.engine.Interrupter;
import dev.gyre.node.worker.WorkerProgram;
import dev.gyre.node.worker.WorkerThread;
import java.util.List;

/** A program that another thread may stop at any moment. */
final class Worker implements WorkerProgram {
  private final NodeProcess process;
  private final Interrupter interrupter;
  private final HeapLimit limit;

  /** Only the worker's thread touches it. A late request must not interrupt the closing. */
  private boolean closing;

  Worker(NodeProcess process, long heapLimit) {
    this.process = process;
    interrupter = new Interrupter(process.realm());
    limit = new HeapLimit(process.realm(), heapLimit, this::outOfMemory);
  }

  @Override
  public int run() {
    return process.run();
  }

  @Override
  public void terminate() {
    process.host().terminate(WorkerThread.STOPPED);
    interrupter.interruptIf(() -> !closing);
  }

  @Override
  public List<Long> loopTimes() {
    return process.host().loopTimes();
  }

  @Override
  public void close() {
    closing = true;
    limit.close();
    process.close();
  }

  /** Ends the thread as a full heap would, which JavaScript cannot catch. */
  private void outOfMemory() {
    if (!closing) {
      process.host().terminate(WorkerThread.STOPPED);
      throw new OutOfMemoryError("JS heap out of memory");
    }
  }
}
