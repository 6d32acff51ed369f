package dev.gyre.web;

import static java.util.Objects.requireNonNull;

import dev.gyre.http.Filter;
import dev.gyre.http.Handler;
import dev.gyre.http.Reply;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/**
 * Puts routes, filters and answers to exceptions together into one {@link Handler}.
 *
 * {@snippet :
 * Handler app = Router.create()
 *     .get("/hello/:name", request -> Response.text("Hello, " + request.param("name")))
 *     .build();
 * }
 *
 * <p>In a path, {@code :name} matches one segment, and {@code *name} or {@code *} at the end
 * matches the rest. The order of routes does not matter: a fixed segment goes before a parameter,
 * and that before the rest. One slash at the end of a request's path is ignored.
 */
public final class Router {
  private record Entry(String method, PathPattern pattern, Endpoint endpoint) {}

  private final String prefix;
  private final List<Entry> entries = new ArrayList<>();
  private final List<Router> groups = new ArrayList<>();
  private final Scope own = new Scope(new ArrayList<>(), new HashMap<>());

  private Router(String prefix) {
    this.prefix = prefix;
  }

  public static Router create() {
    return new Router("");
  }

  /** It answers HEAD too. */
  public Router get(String path, Endpoint endpoint) {
    return route("GET", path, endpoint);
  }

  public Router post(String path, Endpoint endpoint) {
    return route("POST", path, endpoint);
  }

  public Router put(String path, Endpoint endpoint) {
    return route("PUT", path, endpoint);
  }

  public Router patch(String path, Endpoint endpoint) {
    return route("PATCH", path, endpoint);
  }

  public Router delete(String path, Endpoint endpoint) {
    return route("DELETE", path, endpoint);
  }

  public Router route(String method, String path, Endpoint endpoint) {
    if (!method.matches("[A-Z-]+")) {
      throw new IllegalArgumentException("A method is written in capitals, unlike " + method);
    }
    entries.add(new Entry(method, PathPattern.of(prefix, path), requireNonNull(endpoint)));
    return this;
  }

  /** Adds routes under one path, with filters and answers to exceptions of their own. */
  public Router group(String path, Consumer<Router> routes) {
    Router group = new Router(PathPattern.of(prefix, path).text());
    routes.accept(group);
    groups.add(group);
    return this;
  }

  /**
   * Puts a filter around all of this router's routes, also those added earlier. The first filter
   * sees a request first. Those of the outermost router also see requests that match no route.
   */
  public Router use(Filter filter) {
    own.filters().add(requireNonNull(filter));
    return this;
  }

  /**
   * Answers when an endpoint or a filter throws this type. The most specific type wins. With none,
   * a {@link WebException} gives its status and message, and anything else is a logged 500. A path
   * with no route is a WebException with 404.
   */
  public <T extends Throwable> Router onError(
      Class<T> type, BiFunction<WebRequest, ? super T, ? extends Reply> answer) {
    requireNonNull(answer);
    own.answers().put(type, (request, thrown) -> answer.apply(request, type.cast(thrown)));
    return this;
  }

  /**
   * The handler, which later changes to this router do not reach. Any number of loops may share it.
   *
   * @throws IllegalArgumentException if two routes take the same requests
   */
  public Handler build() {
    RouteTree tree = new RouteTree();
    addTo(tree, Scope.OUTERMOST);
    return new Routing(tree, Scope.OUTERMOST.around(own));
  }

  private void addTo(RouteTree tree, Scope outer) {
    Scope scope = outer.around(own);
    Handler otherMethods = scope.enclose(request -> Routing.answerOtherMethod(tree, request));
    for (Entry entry : entries) {
      tree.add(
          new RouteTree.Route(
              entry.method, entry.pattern, scope.enclose(entry.endpoint), otherMethods));
    }
    groups.forEach(group -> group.addTo(tree, scope));
  }
}
