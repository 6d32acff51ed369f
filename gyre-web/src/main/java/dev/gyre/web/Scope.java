package dev.gyre.web;

import static java.util.Objects.requireNonNull;

import dev.gyre.http.Filter;
import dev.gyre.http.Handler;
import dev.gyre.http.HttpException;
import dev.gyre.http.Reply;
import dev.gyre.http.Request;
import dev.gyre.http.Response;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The filters, outermost first, and the answers to exceptions that apply to a group's routes. */
record Scope(
    List<Filter> filters, Map<Class<?>, BiFunction<WebRequest, Throwable, Reply>> answers) {
  /** An answer to every Exception is less specific than these, so a 400 or a 413 stays one. */
  static final Scope OUTERMOST =
      new Scope(
          List.of(),
          Map.of(
              WebException.class, (_, thrown) -> ((WebException) thrown).toResponse(),
              HttpException.class, (request, thrown) -> request.http().responseTo(thrown)));

  Scope around(Scope inner) {
    var allAnswers = new HashMap<>(answers);
    allAnswers.putAll(inner.answers);
    return new Scope(Stream.concat(filters.stream(), inner.filters.stream()).toList(), allAnswers);
  }

  /** Each filter gets a response, whatever fails inside it. So an error has CORS headers too. */
  Handler enclose(Endpoint endpoint) {
    Handler handler = answeringErrors(request -> run(endpoint, WebRequest.of(request)));
    for (Filter filter : filters.reversed()) {
      handler = answeringErrors(handler.with(filter));
    }
    return handler;
  }

  private static Reply run(Endpoint endpoint, WebRequest request) throws Exception {
    Reply reply =
        requireNonNull(endpoint.handle(request), "The endpoint gave null, not a response");
    return request.http().bodyLength().orElse(1) == 0 ? reply : reply.map(request::finished);
  }

  private Handler answeringErrors(Handler handler) {
    return request -> {
      try {
        Reply reply =
            requireNonNull(handler.handle(request), "The filter gave null, not a response");
        return reply instanceof Response ? reply : reply.recover(thrown -> answer(request, thrown));
      } catch (Exception thrown) {
        return answer(request, thrown);
      }
    };
  }

  private Reply answer(Request request, Throwable thrown) {
    // It is how await passes a checked exception on.
    Throwable cause = thrown instanceof CompletionException ? thrown.getCause() : null;
    Throwable fault = cause != null ? cause : thrown;
    for (Class<?> type = fault.getClass(); type != null; type = type.getSuperclass()) {
      var answer = answers.get(type);
      if (answer != null) {
        // Left half read, it would hold the connection.
        return answer
            .apply(WebRequest.of(request), fault)
            .map(
                response -> {
                  request.body().close();
                  return response;
                });
      }
    }
    return request.responseTo(fault);
  }
}
