package dev.gyre.examples;

import static dev.gyre.web.Endpoint.async;

import dev.gyre.http.Handler;
import dev.gyre.http.HttpServer;
import dev.gyre.http.Response;
import dev.gyre.loop.worker.LoopGroup;
import dev.gyre.web.AccessLog;
import dev.gyre.web.Compression;
import dev.gyre.web.Cookie;
import dev.gyre.web.Cors;
import dev.gyre.web.EventStream;
import dev.gyre.web.Multipart;
import dev.gyre.web.Part;
import dev.gyre.web.Router;
import dev.gyre.web.StaticFiles;
import dev.gyre.web.WebException;
import dev.gyre.web.WebRequest;
import dev.gyre.web.json.Json;
import dev.gyre.web.metrics.WebMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** A small service on every core: {@code bin/example Tasks 8080}. Enter shuts it down. */
public final class Tasks {
  public record Draft(String title, int priority) {}

  public record Task(long id, String title, int priority, String owner) {}

  private final Json json = Json.create();
  private final SimpleMeterRegistry registry = new SimpleMeterRegistry();
  private final WebMetrics metrics = WebMetrics.in(registry);
  private final Map<Long, Task> tasks = new ConcurrentSkipListMap<>();
  private final Set<EventStream> watchers = ConcurrentHashMap.newKeySet();
  private final AtomicLong ids = new AtomicLong();

  static void main(String[] args) throws InterruptedException {
    try (var group = LoopGroup.start(Runtime.getRuntime().availableProcessors())) {
      int port = args.length > 0 ? Integer.parseInt(args[0]) : 8080;
      IO.println("Listening on " + new Tasks().listen(group, port, IO::println));
      IO.readln();
      group.drain();
      group.join();
    }
  }

  InetSocketAddress listen(LoopGroup group, int port, Consumer<String> log) {
    Handler app = routes(log);
    group.onEachLoop(metrics::watch);
    var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    return HttpServer.listen(group, address, loop -> HttpServer.create(loop, app));
  }

  Handler routes(Consumer<String> log) {
    return Router.create()
        .use(AccessLog.to(log))
        .use(metrics)
        .use(Cors.allowing("http://localhost:5173").withCredentials())
        .use(Compression.gzip())
        .onError(NoSuchElementException.class, (_, _) -> Response.text("No task").withStatus(404))
        .post("/login", async(this::logIn))
        .group(
            "/api",
            api ->
                api.get("/tasks", this::list)
                    .get("/tasks/:id", request -> json.response(find(request)))
                    .post("/tasks", async(this::add))
                    .post("/uploads", async(this::measure))
                    .get("/events", request -> EventStream.open(request, this::watch)))
        .get("/metrics", _ -> Response.text(registry.getMetersAsString()))
        .get("/*", StaticFiles.onClassPath("public"))
        .build();
  }

  /** It takes anyone's word. A real service checks a password and sets a random session id. */
  private Response logIn(WebRequest request) {
    Cookie user = Cookie.of("user", request.form().await().required("name"));
    return user.setOn(Response.of(303).withHeader("Location", "/"));
  }

  private Response list(WebRequest request) {
    long least = request.query().getLong("priority", Long.MIN_VALUE);
    return json.response(tasks.values().stream().filter(task -> task.priority >= least).toList());
  }

  private Task find(WebRequest request) {
    return Optional.ofNullable(tasks.get(request.longParam("id"))).orElseThrow();
  }

  private Response add(WebRequest request) {
    String owner = request.cookie("user").orElseThrow(() -> new WebException(403, "Log in first"));
    Draft draft = json.read(request, Draft.class).await();
    Task task = new Task(ids.incrementAndGet(), draft.title, draft.priority, owner);
    tasks.put(task.id, task);
    watchers.forEach(events -> events.loop().execute(() -> events.send("added", json.text(task))));
    return json.response(task).withStatus(201);
  }

  private Response measure(WebRequest request) {
    Map<String, Long> sizes = new TreeMap<>();
    Multipart parts = request.multipart().setMaxSize(8 << 20);
    for (Part part; (part = parts.next().await()) != null; ) {
      for (ByteBuffer piece; (piece = part.read().await()) != null; ) {
        sizes.merge(part.filename().orElse(part.name()), (long) piece.remaining(), Long::sum);
      }
    }
    return json.response(sizes);
  }

  private void watch(EventStream events) {
    watchers.add(events.onClose(() -> watchers.remove(events)));
    events.send("ready");
  }
}
