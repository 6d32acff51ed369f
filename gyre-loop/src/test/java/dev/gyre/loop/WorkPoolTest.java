package dev.gyre.loop;

import static dev.gyre.loop.Outcomes.reasonOf;
import static dev.gyre.loop.Outcomes.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.stream.Stream;

class WorkPoolTest {
  @LoopTest(simulated = false)
  void slowWorkDelaysNeitherFilesNorAnotherPool(EventLoop loop) {
    var release = new CompletableFuture<Boolean>();
    var slow = WorkPool.ofThreads(loop, "slow", 2, 100);
    for (int i = 0; i < 16; i++) {
      loop.queueWork(release::get);
      slow.queueWork(release::get);
    }
    var quick = WorkPool.ofThreads(loop, "quick", 1, 0);
    Promise<String> thread =
        loop.files()
            .stat(Path.of("/"))
            .thenCompose(_ -> quick.queueWork(() -> Thread.currentThread().getName()));
    assertThat(resultOf(thread.andFinally(() -> release.complete(true)))).startsWith("gyre-quick-");
  }

  @LoopTest
  void aFullQueueRefusesAndNamesItsPool(EventLoop loop) {
    for (WorkPool pool :
        List.of(
            WorkPool.ofThreads(loop, "plain", 2, 1),
            WorkPool.ofVirtualThreads(loop, "virtual", 2, 1))) {
      var release = new CompletableFuture<Boolean>();
      List<Promise<Boolean>> taken =
          Stream.generate(() -> pool.<Boolean>queueWork(release::get)).limit(3).toList();
      Promise<Boolean> refused = pool.queueWork(() -> true);
      release.complete(true);
      assertThat(reasonOf(refused)).hasMessageContainingAll("EAGAIN", pool.name());
      assertThat(resultOf(Promise.all(loop, taken))).containsExactly(true, true, true);
    }
  }

  @LoopTest(simulated = false)
  void virtualThreadsWaitInTheirThousands(EventLoop loop) {
    int jobs = 2000;
    var pool = WorkPool.ofVirtualThreads(loop, "calls", jobs, 0);
    var together = new CyclicBarrier(jobs);
    List<Promise<Integer>> places =
        Stream.generate(() -> pool.<Integer>queueWork(together::await)).limit(jobs).toList();
    assertThat(resultOf(Promise.all(loop, places))).doesNotHaveDuplicates().hasSize(jobs);
  }

  @LoopTest(simulated = false)
  void closingInterruptsWhatRunsAndDropsWhatWaits(EventLoop loop) {
    var pool = WorkPool.ofVirtualThreads(loop, "calls", 1, 1);
    List<Throwable> reasons = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      pool.<Object>queueWork(new CompletableFuture<>()::get).recover(reasons::add);
    }
    loop.close();
    assertThat(reasons)
        .extracting(Object::getClass)
        .containsExactly(SystemException.class, CancellationException.class);
  }

  @LoopTest
  void aNameIsTakenOnce(EventLoop loop) {
    assertThatThrownBy(() -> WorkPool.ofThreads(loop, "work", 1, 1))
        .hasMessageContaining("already has a pool named work");
    assertThatThrownBy(() -> WorkPool.ofThreads(loop, "empty", 0, 1))
        .hasMessageContaining("a size of 1 or more");
  }

  @LoopTest
  void workReadsTheLoopLocalsOfItsSubmission(EventLoop loop) {
    LoopLocal<String> id = new LoopLocal<>(loop);
    Promise<Optional<String>> inside = id.call("r-1", () -> loop.queueWork(id::get));
    Promise<Optional<String>> outside = loop.queueWork(id::get);
    assertThat(id.call("r-2", () -> resultOf(inside))).contains("r-1");
    assertThat(resultOf(outside)).isEmpty();
  }
}
