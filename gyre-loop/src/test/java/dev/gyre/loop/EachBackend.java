package dev.gyre.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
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
  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return true;
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    return Arrays.stream(BackendKind.values())
        .filter(kind -> kind != BackendKind.SIM)
        .filter(kind -> kind != BackendKind.EPOLL || BackendChoice.kind(null) == kind)
        .map(OnBackend::new);
  }

  private static final class OnBackend
      implements TestTemplateInvocationContext, ParameterResolver, AfterTestExecutionCallback {
    private final BackendKind kind;
    private EventLoop loop;

    OnBackend(BackendKind kind) {
      this.kind = kind;
    }

    @Override
    public String getDisplayName(int index) {
      return kind.name();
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
      EventLoop.Builder builder = EventLoop.builder().backend(kind).threadPoolSize(4);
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
      if (loop != null) {
        List<Handle> open = loop.liveness.openHandles();
        loop.close();
        assertThat(open).as("leaked handles").isEmpty();
      }
    }
  }
}
