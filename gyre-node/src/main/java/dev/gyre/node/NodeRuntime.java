package dev.gyre.node;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.node.guest.LocalGuest;
import dev.gyre.node.jvm.Preparation;
import dev.gyre.node.link.Guest;
import dev.gyre.node.link.Setup;
import dev.gyre.node.remote.Child;
import dev.gyre.node.resolver.LoaderResources;
import dev.gyre.node.resolver.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Node.js for a Java program: one global scope, with its own modules, directory and environment. It
 * runs inside this JVM, or in a {@linkplain Builder#separateProcess separate one}. It is safe from
 * any thread.
 *
 * {@snippet :
 * interface Prettier {
 *   CompletableFuture<String> format(String source, Map<String, Object> options);
 * }
 *
 * try (var node = NodeRuntime.builder().modules(Path.of("node_modules")).start()) {
 *   Prettier prettier = node.load("prettier", Prettier.class);
 *   String tidy = prettier.format("let  a=1", Map.of("parser", "babel")).join();
 * }
 * }
 */
public final class NodeRuntime implements AutoCloseable {
  private final Caller caller;
  private final Tenant tenant;
  private final Function<Guest, Route> routes;

  NodeRuntime(Caller caller, Tenant tenant, Function<Guest, Route> routes) {
    this.caller = caller;
    this.tenant = tenant;
    this.routes = routes;
  }

  public static Builder builder() {
    return new Builder();
  }

  /**
   * Makes the cache with which a {@linkplain Builder#separateProcess separate process} starts
   * quickly, and waits for that. Otherwise the first such process has it made in the background.
   * Call this while building a container image, as the user and with the jars that it will run.
   */
  public static void prepareSeparateProcess() throws IOException, InterruptedException {
    Preparation.now(Child.class);
  }

  /**
   * Loads a package, a built-in module or a file ({@code "./tools.js"}), CommonJS or not, and gives
   * its exports as an interface. A method that returns a {@link CompletableFuture} returns at once;
   * any other waits for the result, and for the promise if that is one.
   *
   * @throws JavaScriptException if it is not found, or throws as it loads
   * @throws ClassCastException if it lacks a method of the interface
   */
  public <T> T load(String specifier, Class<T> api) {
    return bound(caller.await(route(), loading(specifier, api)), specifier, api);
  }

  /** As {@link #load}, without waiting: for the thread of the loop that the runtime is on. */
  public <T> CompletableFuture<T> loadAsync(String specifier, Class<T> api) {
    CompletableFuture<@Nullable Object> loading =
        caller.<@Nullable Object>submit(route(), loading(specifier, api));
    CompletableFuture<T> result = new CompletableFuture<>();
    var _ = result.whenComplete((_, _) -> loading.cancel(false));
    var _ =
        loading
            .thenApply(exports -> bound(exports, specifier, api))
            .handle(
                (module, failed) ->
                    failed == null
                        ? result.complete(module)
                        : result.completeExceptionally(requireNonNull(failed.getCause())));
    return result;
  }

  /**
   * Runs a script in the global scope, where it has {@code require}. The result is the value of its
   * last expression, or that of the promise which that is.
   */
  public <T> CompletableFuture<T> eval(String code, Class<T> type) {
    requireNonNull(code);
    return caller.submit(
        route(),
        new Request(
            caller,
            "The script's value",
            Shape.of(type),
            _ -> Request.Invocation.of("evaluate", code)));
  }

  /**
   * Whether JavaScript that runs often is compiled, which makes it many times faster. That is
   * always so in a separate process; in the host's, it takes JVM options. This waits for the
   * runtime to start.
   */
  public boolean isCompiled() {
    return caller.awaitStart(tenant.guest());
  }

  /**
   * Completed when the runtime has ended and is freed: with the code of {@code process.exit}, with
   * 1 after an uncaught error, with 134 if it ran out of memory, and with 0 after {@link #close}.
   */
  public CompletableFuture<Integer> onExit() {
    return tenant.exit.copy();
  }

  /**
   * Stops JavaScript, even in a busy loop, fails the calls in flight with a {@link
   * RuntimeEndedException}, and frees every thread, timer and descriptor. It waits for that if the
   * runtime has its own thread; on a loop of the host's, {@link #onExit} says when it is done.
   */
  @Override
  public void close() {
    try {
      tenant.close().join();
    } catch (InterruptedException _) {
      // The runtime frees itself all the same.
      Thread.currentThread().interrupt();
    }
  }

  private Route route() {
    return routes.apply(tenant.guest());
  }

  private Request loading(String specifier, Class<?> api) {
    return new Request(
        caller, specifier, Facade.checked(api), _ -> Request.Invocation.of("load", specifier));
  }

  private <T> T bound(@Nullable Object exports, String specifier, Class<T> api) {
    requireNonNull(exports, specifier + " exports nothing");
    return api.cast(Binding.ofModule(exports, specifier, this::route));
  }

  /** Settings for a runtime. A builder can start any number of them. */
  public static final class Builder {
    private static final long LEAST_MEMORY = 16 << 20;

    /** A Java object that JavaScript can load as a module. */
    private record Offer(Shape api, Object implementation) {}

    private final List<Path> packageRoots = new ArrayList<>();
    private final Map<String, Offer> offers = new LinkedHashMap<>();
    private final List<Converter> converters = new ArrayList<>();
    private @Nullable Resources classPath;
    private Path cwd = Path.of("").toAbsolutePath();
    private Map<String, String> env = System.getenv();
    private InputStream stdin = InputStream.nullInputStream();
    private OutputStream stdout = System.out;
    private OutputStream stderr = System.err;
    private @Nullable Duration timeout;
    private @Nullable List<Path> readable;
    private @Nullable List<Path> writable;
    private boolean network = true;
    private boolean childProcesses = true;
    private boolean isSeparate;
    private long memoryLimit = Long.MAX_VALUE;

    private Builder() {}

    /**
     * Runs JavaScript in a child JVM, where it is compiled with no options of the host's, and where
     * nothing that it does can fill the host's heap. The child ends with the host. If it is killed,
     * its calls fail, and the next call starts another, in which modules are loaded afresh.
     */
    public Builder separateProcess() {
      isSeparate = true;
      return this;
    }

    /**
     * Ends a runtime whose JavaScript holds more than about this much of the heap. A separate
     * process gets a heap of this size, and 128 MiB more for the engine and its compiler.
     */
    public Builder memoryLimit(long bytes) {
      if (bytes < LEAST_MEMORY) {
        throw new IllegalArgumentException(
            "A memory limit is in bytes, and must be at least 16 MiB, not " + bytes);
      }
      memoryLimit = bytes;
      return this;
    }

    /** Adds a way to convert other types. Of several, the first that handles a type is used. */
    public Builder converter(Converter converter) {
      converters.add(requireNonNull(converter));
      return this;
    }

    /** Adds a folder of packages, such as node_modules. It can be read whatever else is allowed. */
    public Builder modules(Path folder) {
      packageRoots.add(folder(folder));
      return this;
    }

    /**
     * Finds packages in a class loader's folder {@code node_modules} and among its WebJars. Its
     * resources are the folder {@code /classpath}.
     */
    public Builder modules(ClassLoader loader) {
      classPath = new LoaderResources(requireNonNull(loader));
      return this;
    }

    /**
     * Offers a Java object as the module {@code name}. JavaScript gets the methods of {@code api}
     * and nothing else. They run on the loop, so a slow one should return a CompletableFuture.
     */
    public <T> Builder module(String name, Class<T> api, T implementation) {
      offers.put(
          requireNonNull(name), new Offer(Facade.checked(api), requireNonNull(implementation)));
      return this;
    }

    /** The default is the JVM's. */
    public Builder cwd(Path folder) {
      cwd = folder(folder);
      return this;
    }

    /** All of {@code process.env}. The default is a copy of the JVM's. */
    public Builder env(Map<String, String> variables) {
      env = new TreeMap<>(variables);
      return this;
    }

    /** The default is empty. A runtime closes none of its three streams. */
    public Builder stdin(InputStream stream) {
      stdin = requireNonNull(stream);
      return this;
    }

    /** It is written to on the loop's thread. The default is {@link System#out}. */
    public Builder stdout(OutputStream stream) {
      stdout = requireNonNull(stream);
      return this;
    }

    /** As {@link #stdout}. The default is {@link System#err}. */
    public Builder stderr(OutputStream stream) {
      stderr = requireNonNull(stream);
      return this;
    }

    /**
     * Fails each call, loading included, with a TimeoutException after this time, and stops its
     * JavaScript if that is busy. A method that waits throws a {@link CallTimeoutException}. For
     * one call, use its future's {@code orTimeout} or {@code cancel}.
     */
    public Builder timeout(Duration limit) {
      if (!limit.isPositive()) {
        throw new IllegalArgumentException("A timeout must be positive, not " + limit);
      }
      timeout = limit;
      return this;
    }

    /**
     * Lets JavaScript read only in these folders, which may be none, and in its module folders. It
     * can then write only where {@link #writeOnlyIn} allows.
     */
    public Builder readOnlyIn(Path... folders) {
      readable = Stream.of(folders).map(Builder::folder).toList();
      return this;
    }

    /** Lets JavaScript make, change and remove files only in these folders, which may be none. */
    public Builder writeOnlyIn(Path... folders) {
      writable = Stream.of(folders).map(Builder::folder).toList();
      return this;
    }

    /** With false, JavaScript can neither connect, listen nor look names up. */
    public Builder network(boolean allowed) {
      network = allowed;
      return this;
    }

    /** With false, JavaScript can neither start nor signal a process. A child has no limits. */
    public Builder childProcesses(boolean allowed) {
      childProcesses = allowed;
      return this;
    }

    /**
     * Starts a runtime on a thread and a loop of its own. It waits for a separate process to start.
     *
     * @throws RuntimeEndedException if that process cannot start
     */
    public NodeRuntime start() {
      Settings settings = settings();
      Tenant tenant = new Tenant(settings.startGuest(), settings::startGuest);
      NodeRuntime runtime = new NodeRuntime(settings.caller(), tenant, Caller::to);
      try {
        if (isSeparate) {
          settings.caller().awaitStart(tenant.guest());
        }
        return runtime;
      } catch (RuntimeException failure) {
        runtime.close();
        throw failure;
      }
    }

    /**
     * Starts a runtime on a loop that the host runs. Its timers and sockets keep that loop alive;
     * an idle runtime does not. Closing the loop ends it.
     *
     * @throws IllegalStateException after {@link #separateProcess}
     */
    public NodeRuntime start(EventLoop loop) {
      if (isSeparate) {
        throw new IllegalStateException("A separate process cannot run on a loop of the host's");
      }
      Settings settings = settings();
      Tenant tenant = new Tenant(LocalGuest.on(loop, settings.setup()), null);
      return new NodeRuntime(settings.caller(), tenant, Caller::to);
    }

    /** Starts {@code size} runtimes, each on its own thread, for callers to share. */
    public NodePool pool(int size) {
      return pool(size, _ -> {});
    }

    /**
     * As {@link #pool(int)}. Each runtime, also one that replaces another, is given to {@code
     * warmUp} before it takes calls. That runs on a thread of its own, and its calls have no
     * timeout. This waits for the first runtimes, and throws what their warm-up throws.
     */
    public NodePool pool(int size, Consumer<NodeRuntime> warmUp) {
      if (size < 1) {
        throw new IllegalArgumentException("A pool needs at least one runtime, not " + size);
      }
      return new NodePool(settings(), size, requireNonNull(warmUp));
    }

    private Settings settings() {
      Caller caller = new Caller(new Types(List.copyOf(converters)), timeout);
      Map<String, Object> modules = new LinkedHashMap<>();
      offers.forEach(
          (name, offer) ->
              modules.put(name, Callback.all(caller, offer.implementation, offer.api)));
      List<Path> canRead =
          readable == null
              ? null
              : Stream.concat(readable.stream(), packageRoots.stream()).toList();
      List<Path> canWrite = writable == null && readable != null ? List.of() : writable;
      Setup setup =
          new Setup(
              List.copyOf(packageRoots),
              classPath,
              cwd,
              env,
              stdin,
              stdout,
              stderr,
              canRead,
              canWrite,
              network,
              childProcesses,
              memoryLimit,
              modules);
      return new Settings(setup, caller, isSeparate);
    }

    private static Path folder(Path path) {
      if (!Files.isDirectory(path)) {
        throw new IllegalArgumentException("There is no folder " + path.toAbsolutePath());
      }
      return path.toAbsolutePath();
    }
  }
}
