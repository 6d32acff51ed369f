package dev.gyre.node.runtime;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.internal.Services;
import dev.gyre.node.access.Permissions;
import dev.gyre.node.binding.Bindings;
import dev.gyre.node.binding.Builtins;
import dev.gyre.node.binding.Host;
import dev.gyre.node.binding.JsErrors;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.engine.JsRealm;
import dev.gyre.node.engine.JsValue;
import java.util.List;

/**
 * One Node program. Closing it frees the engine; the loop, and what is open on it, is the caller's.
 */
public final class NodeProcess implements AutoCloseable {
  private final JsEngine engine = new JsEngine();
  private final JsRealm realm = engine.newRealm(JsErrors::translate);
  private final EventLoop loop;
  private final Launch launch;
  private final Host host;

  public NodeProcess(EventLoop loop, Launch launch) {
    this.loop = loop;
    this.launch = launch;
    host = new Host(loop, realm, launch.cwd(), launch.stdout(), launch.stderr(), Permissions.ALL);
    host.loadModulesWith(launch.modules());
  }

  /** Runs the program and the loop until the program ends, and returns its exit code. */
  public int run() {
    JsValue lifecycle = bootstrap();
    host.start(lifecycle);
    switch (launch.entry()) {
      case Launch.Script script -> runMain(lifecycle.get("runScript"), script.path());
      case Launch.Stdin stdin -> runMain(lifecycle.get("runStdin"), stdin.print());
      case Launch.Source source ->
          runMain(lifecycle.get("runSource"), source.text(), source.print());
    }
    do {
      host.runLoop();
      runMain(lifecycle.get("beforeExit"));
      drainMicrotasks();
    } while (!host.hasExited() && loop.isAlive());
    runMain(lifecycle.get("end"));
    return host.exitCode();
  }

  @Override
  public void close() {
    host.detach();
    realm.close();
    engine.close();
  }

  private JsValue bootstrap() {
    JsValue start =
        realm.compileFunction(
            Builtins.source("internal/bootstrap"),
            "node:internal/bootstrap",
            List.of("loadBinding", "execPath", "execArgv", "args", "env"));
    return start.call(
        Bindings.loader(host),
        launch.execPath(),
        launch.execArgv(),
        launch.arguments(),
        launch.env());
  }

  private void runMain(JsValue step, Object... arguments) {
    Services.of(loop).runMain(() -> host.call(step, arguments));
  }

  /** A run that is stopped beforehand drains ticks and promise jobs, and enters no phase. */
  private void drainMicrotasks() {
    loop.stop();
    loop.run();
  }
}
