package dev.gyre.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * One stall with two causes: the first lasts until it is found, and the second until it is blamed.
 */
class DoctorTest {
  private final List<Finding> heard = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Finding> found = new CompletableFuture<>();
  private volatile boolean revised;

  @LoopTest(simulated = false)
  void aLongComputationAfterAShortWait(EventLoop loop) {
    Doctor doctor = attach(loop, Finding.Kind.BUSY_CALLBACK);
    loop.setImmediate(
        () -> {
          found.join();
          spinUntilRevised();
        });
    loop.run();
    assertBlamed(doctor, Finding.Kind.BUSY_CALLBACK, "// spins");
  }

  @LoopTest(simulated = false)
  void endlessTicksAfterAShortWait(EventLoop loop) {
    Doctor doctor = attach(loop, Finding.Kind.MICROTASK_CHAIN);
    loop.setImmediate(
        () -> {
          found.join();
          tickUntilRevised(loop);
        });
    loop.run();
    assertBlamed(doctor, Finding.Kind.MICROTASK_CHAIN, "// ticks");
  }

  @LoopTest(simulated = false)
  void aLongComputationAfterAShortChain(EventLoop loop) {
    Doctor doctor = attach(loop, Finding.Kind.BUSY_CALLBACK);
    loop.setImmediate(() -> tickThenSpin(loop));
    loop.run();
    assertBlamed(doctor, Finding.Kind.BUSY_CALLBACK, "// spins");
  }

  private Doctor attach(EventLoop loop, Finding.Kind awaited) {
    return new Doctor(
        loop,
        Duration.ofMillis(100),
        finding -> {
          heard.add(finding);
          found.complete(finding);
        },
        finding -> revised |= finding.kind() == awaited);
  }

  private void spinUntilRevised() {
    while (!revised) {} // spins
  }

  private void tickUntilRevised(EventLoop loop) {
    if (!revised) {
      loop.nextTick(() -> tickUntilRevised(loop)); // ticks
    }
  }

  private void tickThenSpin(EventLoop loop) {
    if (found.isDone()) {
      spinUntilRevised();
    } else {
      loop.nextTick(() -> tickThenSpin(loop));
    }
  }

  private void assertBlamed(Doctor doctor, Finding.Kind kind, String comment) {
    doctor.close();
    assertThat(heard).hasSize(1);
    assertThat(doctor.report().findings()).hasSize(1);
    Finding finding = doctor.report().findings().getFirst();
    assertThat(finding.kind()).isEqualTo(kind);
    assertThat(finding.duration()).isGreaterThan(found.join().duration());
    assertThat(finding.source().flatMap(SourceLine::text).orElseThrow()).endsWith(comment);
  }
}
