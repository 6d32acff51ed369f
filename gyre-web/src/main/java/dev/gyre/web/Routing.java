package dev.gyre.web;

import dev.gyre.http.Handler;
import dev.gyre.http.Reply;
import dev.gyre.http.Request;
import dev.gyre.http.Response;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The handler that a router builds: gives each request to its route, or says why it has none. */
final class Routing implements Handler {
  private final RouteTree tree;
  private final Handler notFound;
  private final Handler malformed;

  Routing(RouteTree tree, Scope outermost) {
    this.tree = tree;
    notFound = outermost.enclose(refusal(404, "Not Found"));
    malformed = outermost.enclose(refusal(400, "The path is not percent-encoded UTF-8"));
  }

  @Override
  public Reply handle(Request request) throws Exception {
    String path = request.path();
    List<String> segments = RouteTree.segmentsOf(path);
    if (segments == null || !path.startsWith("/")) {
      return (segments == null ? malformed : notFound).handle(request);
    }
    RouteTree.Route route = tree.find(request.method(), segments);
    if (route != null) {
      return route.handler().handle(routed(request, route, segments));
    }
    List<RouteTree.Route> others = tree.all(segments);
    return others.isEmpty()
        ? notFound.handle(request)
        : others.getFirst().otherMethods().handle(routed(request, others.getFirst(), segments));
  }

  static Response answerOtherMethod(RouteTree tree, WebRequest request) {
    Set<String> methods = new TreeSet<>(Set.of("OPTIONS"));
    tree.all(request.segments).forEach(route -> methods.add(route.method()));
    if (methods.contains("GET")) {
      methods.add("HEAD");
    }
    Response response =
        request.http().method().equals("OPTIONS")
            ? Response.of(204)
            : new WebException(405, "Method Not Allowed").toResponse();
    return response.withHeader("Allow", String.join(", ", methods));
  }

  private static Request routed(Request request, RouteTree.Route route, List<String> segments) {
    return request.attach(WebRequest.class, new WebRequest(request, route.pattern(), segments));
  }

  private static Endpoint refusal(int status, String message) {
    return _ -> {
      throw new WebException(status, message);
    };
  }
}
