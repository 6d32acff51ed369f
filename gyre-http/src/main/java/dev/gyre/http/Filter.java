package dev.gyre.http;

/**
 * Work that is done around a handler. Give it to {@link Handler#with}.
 *
 * {@snippet :
 * Filter stamp = (request, next) -> next.handle(request).map(it -> it.withHeader("Server", "Gyre"));
 * }
 */
@FunctionalInterface
public interface Filter {
  /** The handler inside a filter. */
  @FunctionalInterface
  interface Next {
    /**
     * It never throws: what the handler throws comes as a reply that has failed. A file that the
     * response names is open by then, so one that is absent comes as a 404.
     */
    Reply handle(Request request);
  }

  /** A body that it gets from {@code next} and does not pass on is freed when the request ends. */
  Reply filter(Request request, Next next) throws Exception;

  /** Runs {@code filter} as an async function, so that it can {@code await}. */
  static Filter async(Filter filter) {
    return (request, next) -> Reply.when(request.loop().async(() -> filter.filter(request, next)));
  }
}
