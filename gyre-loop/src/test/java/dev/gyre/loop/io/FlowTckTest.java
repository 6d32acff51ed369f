package dev.gyre.loop.io;

import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.reactivestreams.tck.TestEnvironment;
import org.reactivestreams.tck.flow.FlowPublisherVerification;
import org.reactivestreams.tck.flow.FlowSubscriberBlackboxVerification;
import org.testng.SkipException;

/** The Reactive Streams TCK. It is written for TestNG, so its methods are run as dynamic tests. */
class FlowTckTest {
  private EventLoop loop;
  private Thread thread;

  @BeforeEach
  void startLoop() {
    loop = EventLoop.create();
    loop.keepAlive();
    // The TCK's subscribers throw to end some of its tests, and record their own failures.
    loop.onUncaughtException(_ -> {});
    thread = Thread.ofPlatform().start(loop::run);
  }

  @AfterEach
  void stopLoop() throws InterruptedException {
    loop.stop();
    thread.join();
    loop.close();
  }

  @TestFactory
  Stream<DynamicTest> publisher() {
    return rulesOf(Publishing::new);
  }

  @TestFactory
  Stream<DynamicTest> subscriber() {
    return rulesOf(Subscribing::new);
  }

  private static Stream<DynamicTest> rulesOf(Supplier<Object> verification) {
    return Arrays.stream(verification.get().getClass().getMethods())
        .filter(method -> method.getName().matches("(required|stochastic|optional)_.*"))
        .sorted(Comparator.comparing(Method::getName))
        .map(rule -> dynamicTest(rule.getName(), () -> verify(rule, verification.get())));
  }

  private static void verify(Method rule, Object verification) throws Throwable {
    Subscribing subscribing = verification instanceof Subscribing it ? it : null;
    if (subscribing != null) {
      subscribing.startPublisherExecutorService();
    }
    try {
      rule.invoke(verification);
    } catch (InvocationTargetException failed) {
      if (failed.getCause() instanceof SkipException skipped) {
        abort(skipped.getMessage());
      }
      throw failed.getCause();
    } finally {
      if (subscribing != null) {
        subscribing.shutdownPublisherExecutorService();
      }
    }
  }

  /** A generous wait for signals that must come, and a short one for those that must not. */
  private static TestEnvironment environment() {
    return new TestEnvironment(3000, 40, 10);
  }

  private <T> T onLoop(Supplier<T> task) {
    return CompletableFuture.supplyAsync(task, loop).join();
  }

  private Flow.Publisher<ByteBuffer> publish(Supplier<Promise<ByteBuffer>> reads) {
    ByteSource source =
        new ByteSource() {
          @Override
          public Promise<ByteBuffer> read() {
            return reads.get();
          }

          @Override
          public void close() {}
        };
    return onLoop(() -> Streams.toPublisher(loop, source));
  }

  private final class Publishing extends FlowPublisherVerification<ByteBuffer> {
    Publishing() {
      super(environment());
    }

    @Override
    public Flow.Publisher<ByteBuffer> createFlowPublisher(long elements) {
      long[] left = {elements};
      return publish(() -> Promise.resolve(loop, left[0]-- > 0 ? ByteBuffer.allocate(1) : null));
    }

    @Override
    public Flow.Publisher<ByteBuffer> createFailedFlowPublisher() {
      return publish(() -> Promise.reject(loop, new RuntimeException(new IOException("broken"))));
    }
  }

  private final class Subscribing extends FlowSubscriberBlackboxVerification<ByteBuffer> {
    Subscribing() {
      super(environment());
    }

    @Override
    public Flow.Subscriber<ByteBuffer> createFlowSubscriber() {
      return onLoop(() -> new SubscriberSource(loop));
    }

    @Override
    public void triggerFlowRequest(Flow.Subscriber<? super ByteBuffer> subscriber) {
      onLoop(() -> ((ByteSource) subscriber).read().recover(_ -> null));
    }

    @Override
    public ByteBuffer createElement(int element) {
      return ByteBuffer.allocate(1);
    }
  }
}
