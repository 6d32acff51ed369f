package dev.gyre.loop.core;

import dev.gyre.loop.backend.readiness.Wakeup;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jetbrains.lincheck.Lincheck;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Lincheck's model checker explores the interleavings of posting, sleeping and closing. */
class WakeUpAgainstCloseTest {
  private static final int INTERLEAVINGS = 500;

  /** The inbox and the wake-up as a loop wires them, over a descriptor that is only flags. */
  private static final class Model {
    final AtomicBoolean signalled = new AtomicBoolean();
    final AtomicBoolean descriptorClosed = new AtomicBoolean();
    final AtomicBoolean wroteToClosedDescriptor = new AtomicBoolean();
    final AtomicInteger ran = new AtomicInteger();
    final AtomicInteger rejected = new AtomicInteger();
    final Wakeup wakeup = new Wakeup(this::writeToDescriptor);
    final Inbox inbox = new Inbox(() -> {}, wakeup::call, 10);

    void writeToDescriptor() {
      wroteToClosedDescriptor.compareAndSet(false, descriptorClosed.get());
      signalled.set(true);
    }

    void post() {
      try {
        inbox.post(ran::incrementAndGet);
      } catch (RejectedExecutionException _) {
        rejected.incrementAndGet();
      }
    }

    void pollPhase() {
      wakeup.woke();
      inbox.takePosted();
      for (Runnable task = inbox.nextTaken(); task != null; task = inbox.nextTaken()) {
        task.run();
      }
    }
  }

  /** Ahead of the leak check: attaching opens a socket that the JVM keeps. */
  @BeforeAll
  static void attachLincheck() {
    Lincheck.runConcurrentTest(1, () -> {});
  }

  @Test
  void everyTaskRunsOrIsRejectedAndNoWakeUpFollowsTheClose() {
    Lincheck.runConcurrentTest(
        INTERLEAVINGS,
        () -> {
          Model loop = new Model();
          race(
              loop,
              () -> {
                loop.wakeup.maySleep();
                loop.inbox.close();
                loop.pollPhase();
                loop.wakeup.close();
                loop.descriptorClosed.set(true);
              });
          check(loop.ran.get() + loop.rejected.get() == 2, "a task was lost");
          check(!loop.wroteToClosedDescriptor.get(), "a wake-up wrote to a closed descriptor");
        });
  }

  @Test
  void theLoopNeverSleepsUnsignalledOnAPostedTask() {
    Lincheck.runConcurrentTest(
        INTERLEAVINGS,
        () -> {
          Model loop = new Model();
          AtomicBoolean asleep = new AtomicBoolean();
          race(
              loop,
              () -> {
                loop.pollPhase();
                asleep.set(loop.inbox.isEmpty() && loop.wakeup.maySleep());
              });
          check(!asleep.get() || loop.signalled.get() || loop.ran.get() == 2, "a wake-up was lost");
        });
  }

  private static void race(Model loop, Runnable loopThread) {
    List<Thread> threads =
        List.of(new Thread(loop::post), new Thread(loop::post), new Thread(loopThread));
    threads.forEach(Thread::start);
    try {
      for (Thread thread : threads) {
        thread.join();
      }
    } catch (InterruptedException interrupted) {
      throw new AssertionError(interrupted);
    }
  }

  /** Not AssertJ, all of which the model checker would instrument and step through. */
  private static void check(boolean holds, String otherwise) {
    if (!holds) {
      throw new AssertionError(otherwise);
    }
  }
}
