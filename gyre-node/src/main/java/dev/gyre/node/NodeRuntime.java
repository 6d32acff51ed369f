package dev.gyre.node;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.node.access.Hosting;
import dev.gyre.node.access.Permissions;
import dev.gyre.node.resolver.ModuleOptions;
import dev.gyre.node.runtime.Launch;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Node.js inside the JVM: one global scope, with its own modules, directory and environment. It is
 * safe from any thread.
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
  /** The interpreter spends many Java frames on a call; this allows at least Node's depth. */
  private static final long STACK_BYTES = 32L << 20;

  final Session session;
  private final @Nullable Thread thread;

  private NodeRuntime(Session session, @Nullable Thread thread) {
    this.session = session;
    this.thread = thread;
  }

  public static Builder builder() {
    return new Builder();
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
    Object bound =
        session.await(specifier, Facade.checked(api), call -> call.run("load", specifier));
    return api.cast(requireNonNull(bound, specifier + " exports nothing"));
  }

  /** As {@link #load}, without waiting: for the thread of the loop that the runtime is on. */
  public <T> CompletableFuture<T> loadAsync(String specifier, Class<T> api) {
    return typed(
        session.submit(specifier, Facade.checked(api), call -> call.run("load", specifier)));
  }

  /**
   * Runs a script in the global scope, where it has {@code require}. The result is the value of its
   * last expression, or that of the promise which that is.
   */
  public <T> CompletableFuture<T> eval(String code, Class<T> type) {
    requireNonNull(code);
    return typed(
        session.submit("The script's value", Shape.of(type), call -> call.run("evaluate", code)));
  }

  /**
   * Completed when the runtime has ended and is freed: with the code of {@code process.exit}, with
   * 1 after an uncaught error, and with 0 after {@link #close}.
   */
  public CompletableFuture<Integer> onExit() {
    return session.exit.copy();
  }

  /**
   * Stops JavaScript, even in a busy loop, fails the calls in flight with a {@link
   * RuntimeEndedException}, and frees every thread, timer and descriptor. It waits for that if the
   * runtime has its own thread; on a loop of the host's, {@link #onExit} says when it is done.
   */
  @Override
  public void close() {
    session.end("The runtime was closed");
    if (thread == null || LoopDoor.forGuests(session.loop).isLoopThread()) {
      return;
    }
    try {
      thread.join();
    } catch (InterruptedException _) {
      // The runtime frees itself all the same.
      Thread.currentThread().interrupt();
    }
  }

  static NodeRuntime onOwnThread(Settings settings) {
    // Made on its thread, or else the caller would count as the loop's until it first runs.
    CompletableFuture<Session> made = new CompletableFuture<>();
    Thread thread =
        Thread.ofPlatform()
            .name("gyre-node")
            .daemon()
            .stackSize(STACK_BYTES)
            .start(() -> serve(settings, made));
    return new NodeRuntime(made.join(), thread);
  }

  private static void serve(Settings settings, CompletableFuture<Session> made) {
    try (EventLoop loop = EventLoop.create()) {
      Session session = new Session(loop, settings);
      var _ = session.exit.thenRun(loop::stop);
      loop.keepAlive();
      made.complete(session);
      session.start();
      loop.run();
    } catch (RuntimeException | Error failure) {
      if (!made.completeExceptionally(failure)) {
        throw failure;
      }
    }
  }

  /** Not a dependent stage, since cancelling the call's own future is what stops it. */
  @SuppressWarnings("unchecked") // The call converts to that type.
  private static <T> CompletableFuture<T> typed(CompletableFuture<@Nullable Object> result) {
    return (CompletableFuture<T>) (CompletableFuture<?>) result;
  }

  /** Settings for a runtime. A builder can start any number of them. */
  public static final class Builder {
    private final List<Path> packageRoots = new ArrayList<>();
    private final Map<String, Settings.Offer> offers = new LinkedHashMap<>();
    private @Nullable ClassLoader classPath;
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

    private Builder() {}

    /** Adds a folder of packages, such as node_modules. It can be read whatever else is allowed. */
    public Builder modules(Path folder) {
      packageRoots.add(folder(folder));
      return this;
    }

    /**
     * Finds packages among a class loader's WebJars, and its resources under {@code /classpath}.
     */
    public Builder modules(ClassLoader loader) {
      classPath = requireNonNull(loader);
      return this;
    }

    /**
     * Offers a Java object as the module {@code name}. JavaScript gets the methods of {@code api}
     * and nothing else. They run on the loop, so a slow one should return a CompletableFuture.
     */
    public <T> Builder module(String name, Class<T> api, T implementation) {
      offers.put(
          requireNonNull(name),
          new Settings.Offer(Facade.checked(api), requireNonNull(implementation)));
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
     * JavaScript if that is busy. For one call, use its future's {@code orTimeout} or {@code
     * cancel}.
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

    /** Starts a runtime on a thread and a loop of its own. */
    public NodeRuntime start() {
      return onOwnThread(settings());
    }

    /**
     * Starts a runtime on a loop that the host runs. Its timers and sockets keep that loop alive;
     * an idle runtime does not. Closing the loop ends it.
     */
    public NodeRuntime start(EventLoop loop) {
      Session session = new Session(loop, settings());
      session.start();
      return new NodeRuntime(session, null);
    }

    /** Starts {@code size} runtimes, each on its own thread, for callers to share. */
    public NodePool pool(int size) {
      if (size < 1) {
        throw new IllegalArgumentException("A pool needs at least one runtime, not " + size);
      }
      return new NodePool(settings(), size);
    }

    private Settings settings() {
      List<Path> canRead =
          readable == null
              ? null
              : Stream.concat(readable.stream(), packageRoots.stream()).toList();
      List<Path> canWrite = writable == null && readable != null ? List.of() : writable;
      Permissions permissions = new Permissions(canRead, canWrite, network, childProcesses);
      Launch launch =
          new Launch(
              new Launch.Source("", false),
              List.of(),
              "gyre",
              List.of(),
              env,
              cwd.toString(),
              stdout,
              stderr,
              new ModuleOptions(List.copyOf(packageRoots), classPath, Map.of()),
              new Hosting(permissions, false, stdin, null));
      return new Settings(launch, new LinkedHashMap<>(offers), timeout);
    }

    private static Path folder(Path path) {
      if (!Files.isDirectory(path)) {
        throw new IllegalArgumentException("There is no folder " + path.toAbsolutePath());
      }
      return path.toAbsolutePath();
    }
  }
}
