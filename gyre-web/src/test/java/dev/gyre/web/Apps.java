package dev.gyre.web;

import dev.gyre.http.ClientRequest;
import dev.gyre.http.Headers;
import dev.gyre.loop.Promise;
import dev.gyre.sim.Simulation;
import dev.gyre.web.testing.SimulatedApp;
import dev.gyre.web.testing.SimulatedApp.Answer;

/** Runs a router on the simulator. */
public final class Apps {
  private Apps() {}

  public static void run(Router router, SimulatedApp.Script script) {
    try (var simulation = Simulation.create(1)) {
      SimulatedApp.run(simulation, _ -> router.build(), script);
    }
  }

  public static String said(Promise<Answer> answer) {
    return (answer.await().status() + " " + answer.await().text()).strip();
  }

  /** The target goes out as it is written. */
  static Promise<Answer> ask(SimulatedApp app, String method, String target, String... headers) {
    return app.send(
        ClientRequest.of(method, app.uri("/")).withTarget(target).withHeaders(Headers.of(headers)));
  }

  static String header(Promise<Answer> answer, String name) {
    return String.join(", ", answer.await().headers().all(name));
  }
}
