package dev.gyre.loop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.core.BackendChoice;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;

/** The machinery of {@link LoopTest}. */
final class EachBackend implements TestTemplateInvocationContextProvider {
  private static final int SEEDS = Integer.getInteger("gyre.test.seeds", 3);
  private static final boolean SIMULATED_ONLY = Boolean.getBoolean("gyre.test.simulatedOnly");

  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return true;
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    Stream<OnBackend> real =
        Stream.of(BackendKind.URING, BackendKind.EPOLL, BackendKind.NIO)
            .filter(_ -> !SIMULATED_ONLY)
            .filter(kind -> kind == BackendKind.NIO || BackendChoice.kind(null) != BackendKind.NIO)
            .map(kind -> new OnBackend(kind, 0));
    boolean simulated =
        SimulatedHost.isAvailable()
            && context.getRequiredTestMethod().getAnnotation(LoopTest.class).simulated();
    Stream<OnBackend> seeded =
        LongStream.rangeClosed(1, simulated ? SEEDS : 0)
            .mapToObj(seed -> new OnBackend(BackendKind.SIM, seed));
    return Stream.concat(real, seeded);
  }

  @Override
  public boolean mayReturnZeroTestTemplateInvocationContexts(ExtensionContext context) {
    return SIMULATED_ONLY && SimulatedHost.isAvailable();
  }

  private static final class OnBackend
      implements TestTemplateInvocationContext, ParameterResolver, AfterTestExecutionCallback {
    private final BackendKind kind;
    private final long seed;
    private SimulatedHost host;
    private EventLoop loop;

    OnBackend(BackendKind kind, long seed) {
      this.kind = kind;
      this.seed = seed;
    }

    @Override
    public String getDisplayName(int index) {
      return kind == BackendKind.SIM ? "SIM, seed " + seed : kind.name();
    }

    @Override
    public List<Extension> getAdditionalExtensions() {
      return List.of(this);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      Class<?> type = parameter.getParameter().getType();
      return type == EventLoop.class || type == EventLoop.Builder.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
      EventLoop.Builder builder = newBuilder().threadPoolSize(4);
      if (parameter.getParameter().getType() == EventLoop.Builder.class) {
        return builder;
      }
      if (loop == null) {
        loop = builder.build();
      }
      return loop;
    }

    @Override
    public void afterTestExecution(ExtensionContext context) {
      try (var _ = host) {
        if (loop != null) {
          List<AutoCloseable> open = loop.core.liveness.openHandles();
          loop.close();
          assertThat(open).as("leaked handles").isEmpty();
        }
      }
    }

    private EventLoop.Builder newBuilder() {
      if (kind != BackendKind.SIM) {
        return EventLoop.builder().backend(kind);
      }
      if (host == null) {
        host = new SimulatedHost(seed);
      }
      return host.loopBuilder();
    }
  }
}
