package dev.gyre.loop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** Line for line the program promise-order.js, held to what Node prints for that. */
class PromiseOrderTest {
  private final List<String> log = new ArrayList<>();
  private EventLoop loop;

  @LoopTest
  void everyMethodTakesAsManyJobsAsInJavaScript(EventLoop given) throws IOException {
    loop = given;
    Promise<?> ruler = ok();
    for (int job = 1; job <= 7; job++) {
      String mark = "-- " + job;
      ruler = ruler.then(_ -> log.add(mark));
    }

    watch("resolve", ok());
    watch("reject", bad());
    watch("then", slow());
    watch("then throws", ok().thenAccept(_ -> fail()));
    watch("then skipped", bad().then(value -> value));
    watch("compose", ok().thenCompose(_ -> ok()));
    watch("compose bad", ok().thenCompose(_ -> bad()));
    watch("compose pending", ok().thenCompose(_ -> slow().then(value -> value)));
    watch("recover", bad().recover(_ -> 1));
    watch("recover skipped", ok().recover(_ -> 1));
    watch("recoverWith", bad().recoverWith(_ -> ok()));
    watch("finally", ok().andFinally(() -> {}));
    watch("finally bad", bad().andFinally(() -> {}));
    watch("finally throws", ok().andFinally(PromiseOrderTest::fail));
    Deferred<Integer> follower = new Deferred<>(loop);
    follower.follow(ok());
    watch("follow", follower.promise());
    watch("all", Promise.all(loop, List.of(ok(), slow())));
    watch("all bad", Promise.all(loop, List.of(slow(), bad())));
    watch("all empty", Promise.all(loop, List.of()));
    watch("allSettled", Promise.allSettled(loop, List.of(ok(), bad())));
    watch("any", Promise.any(loop, List.of(bad(), slow())));
    watch("any bad", Promise.any(loop, List.of(bad(), bad())));
    watch("any empty", Promise.any(loop, List.of()));
    watch("race", Promise.race(loop, List.of(slow(), bad())));
    watch("async", loop.async(() -> 1));
    watch("await", loop.async(() -> ok().await()));
    watch("await bad", loop.async(() -> bad().await()));
    watch("await twice", loop.async(() -> ok().await() + ok().await()));
    watch("await async", loop.async(() -> loop.async(() -> ok().await()).await()));
    loop.queueMicrotask(
        () -> {
          log.add("microtask");
          loop.nextTick(() -> log.add("tick from a job"));
        });
    loop.nextTick(() -> log.add("tick"));
    loop.run();

    try (InputStream recorded = PromiseOrderTest.class.getResourceAsStream("promise-order.out")) {
      assertThat(log).isEqualTo(new String(recorded.readAllBytes(), UTF_8).lines().toList());
    }
  }

  private Promise<Integer> ok() {
    return Promise.resolve(loop, 1);
  }

  private Promise<Integer> slow() {
    return ok().then(value -> value);
  }

  private Promise<Integer> bad() {
    return Promise.reject(loop, new IllegalStateException());
  }

  private static void fail() {
    throw new IllegalStateException();
  }

  private void watch(String name, Promise<?> promise) {
    promise.then(_ -> log.add(name), _ -> log.add(name + " rejected"));
  }
}
