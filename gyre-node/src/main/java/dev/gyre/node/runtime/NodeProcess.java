package dev.gyre.node.runtime;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.node.engine.CompilerStart;
import dev.gyre.node.engine.DebugPort;
import dev.gyre.node.engine.EngineTables;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.engine.JsRealm;
import dev.gyre.node.engine.JsValue;
import dev.gyre.node.env.InspectOptions;
import dev.gyre.node.errors.JsError;
import dev.gyre.node.host.Builtins;
import dev.gyre.node.host.Host;
import dev.gyre.node.host.JsErrors;
import dev.gyre.node.host.WorkingDirectory;
import dev.gyre.node.inspector.InspectorServer;
import dev.gyre.node.jvm.CompilerWakeUps;
import dev.gyre.node.locale.Region;
import dev.gyre.node.resolver.Resolver;
import dev.gyre.node.worker.Family;
import dev.gyre.node.worker.Lineage;
import dev.gyre.node.worker.WorkerStart;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One Node program. Closing it frees its realm and what it has opened; the loop is the caller's.
 */
@SuppressWarnings("exports") // The command needs only run and close.
public final class NodeProcess implements AutoCloseable {
  /** One for the JVM, so that what any program has parsed or compiled serves all. */
  private static final class Shared {
    static final JsEngine ENGINE = new JsEngine();
  }

  private interface RealmSource {
    JsRealm newRealm(Region region, Function<RuntimeException, JsError> translator);
  }

  private final JsRealm realm;
  private static final List<Class<?>> LOADERS =
      List.of(Bindings.class, Builtins.class, Resolver.class);

  private final EventLoop loop;
  private final Launch launch;
  private final Host host;
  private final Lineage lineage;
  private final boolean isWorker;

  public NodeProcess(EventLoop loop, Launch launch) {
    this(
        loop,
        launch,
        familyOf(loop, launch),
        null,
        Region.of(launch.env()),
        Shared.ENGINE::newRealm);
  }

  /** Does the first part of starting the engine, for a thread that has nothing else to do. */
  public static void loadEngine() {
    var _ = JsEngine.compiles();
  }

  /** For the only program that a JVM will run. It shares no code, and so runs faster. */
  public static NodeProcess alone(EventLoop loop, Launch launch) {
    CompilerWakeUps.quieten(loop);
    return alone(loop, launch, null);
  }

  /** Runs such a program, with an inspector if there are options for one. */
  public static int runAlone(EventLoop loop, Launch launch, @Nullable InspectOptions inspect) {
    // Both fill the time that another thread takes to load the engine.
    CompilerWakeUps.quieten(loop);
    EngineTables.build();
    InspectorServer inspector = inspect == null ? null : InspectorServer.start(inspect);
    record Started(NodeProcess process, JsValue lifecycle) {}
    Started started =
        CompilerStart.after(
            () -> {
              NodeProcess process =
                  alone(loop, launch, inspector == null ? null : inspector.port());
              JsValue lifecycle = process.start();
              if (inspector != null) {
                JsValue debugged = lifecycle.get("require").call("internal/debugged");
                debugged.get("listenAt").call(inspector.url());
              }
              return new Started(process, lifecycle);
            });
    return started.process().runToEnd(started.lifecycle());
  }

  private static NodeProcess alone(EventLoop loop, Launch launch, @Nullable DebugPort debugger) {
    return new NodeProcess(
        loop,
        launch,
        familyOf(loop, launch),
        null,
        Region.of(launch.env()),
        (region, translator) -> JsEngine.newSoleRealm(region, translator, debugger));
  }

  private NodeProcess(
      EventLoop loop,
      Launch launch,
      Family family,
      @Nullable WorkerStart start,
      Region region,
      RealmSource realms) {
    this.loop = loop;
    this.launch = launch;
    isWorker = start != null;
    lineage =
        new Lineage(
            family, start, (its, child) -> worker(its, launch, family, child, region.copy()));
    realm = realms.newRealm(region, failure -> JsErrors.translate(failure, launch.hosting()));
    host =
        new Host(
            loop, realm, isWorker, family::cwd, launch.stdout(), launch.stderr(), launch.hosting());
    if (!isWorker) {
      host.atClose(family::close);
    }
  }

  /** Runs the program and the loop until the program ends, and returns its exit code. */
  public int run() {
    JsValue lifecycle = start();
    if (launch.hosting().simulated() != null) {
      lifecycle.get("require").call("internal/simulated");
    }
    return runToEnd(lifecycle);
  }

  private int runToEnd(JsValue lifecycle) {
    if (isWorker) {
      runMain(lifecycle.get("runWorker"));
    } else {
      runEntry(lifecycle);
    }
    do {
      host.runLoop();
      runMain(lifecycle.get("beforeExit"));
      drainMicrotasks();
    } while (!host.hasExited() && loop.isAlive());
    runMain(lifecycle.get("end"));
    return host.exitCode();
  }

  /** In place of {@link #run}, for a host that runs the loop. Returns internal/embedding.js. */
  public JsValue startForHost() {
    return start().get("require").call("internal/embedding");
  }

  public Host host() {
    return host;
  }

  public JsRealm realm() {
    return realm;
  }

  @Override
  public void close() {
    host.detach();
    realm.close();
  }

  private static Worker worker(
      EventLoop loop, Launch parent, Family family, WorkerStart start, Region region) {
    Launch launch = parent.forWorker(start);
    return new Worker(
        new NodeProcess(loop, launch, family, start, region, Shared.ENGINE::newRealm),
        start.heapLimit());
  }

  private static Family familyOf(EventLoop loop, Launch launch) {
    return new Family(new WorkingDirectory(LoopDoor.forHandles(loop).backend(), launch.cwd()));
  }

  /** Runs internal/bootstrap.js, and returns internal/lifecycle.js. */
  private JsValue start() {
    JsValue bootstrap =
        realm.compileFunction(
            Builtins.source("internal/bootstrap"),
            "node:internal/bootstrap",
            List.of("loadBinding", "execPath", "execArgv", "args", "env"));
    JsValue lifecycle =
        bootstrap.call(
            Bindings.loader(host, lineage, launch.modules()),
            launch.execPath(),
            launch.execArgv(),
            launch.arguments(),
            launch.env());
    host.start(lifecycle, LOADERS);
    return lifecycle;
  }

  private void runEntry(JsValue lifecycle) {
    switch (launch.entry()) {
      case Launch.Script script -> runMain(lifecycle.get("runScript"), script.path());
      case Launch.Tool tool -> runMain(lifecycle.get("runTool"), tool.name());
      case Launch.Repl _ -> runMain(lifecycle.get("runRepl"));
      case Launch.Stdin stdin -> runMain(lifecycle.get("runStdin"), stdin.print());
      case Launch.Source source ->
          runMain(lifecycle.get("runSource"), source.text(), source.print());
    }
  }

  private void runMain(JsValue step, Object... arguments) {
    LoopDoor.forGuests(loop).runMain(() -> host.call(step, arguments));
  }

  /** A run that is stopped beforehand drains ticks and promise jobs, and enters no phase. */
  private void drainMicrotasks() {
    loop.stop();
    loop.run();
  }
}
