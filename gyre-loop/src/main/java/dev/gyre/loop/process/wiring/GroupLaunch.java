package dev.gyre.loop.process.wiring;

import dev.gyre.loop.backend.Launch;
import dev.gyre.loop.backend.Sharing;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How a group's shelf reaches its workers, although the user's own code starts them. */
public final class GroupLaunch {
  private static final ThreadLocal<Sharing.@Nullable Shelf> SHELF = new ThreadLocal<>();

  private GroupLaunch() {}

  /** Gives the shelf, if there is one, to the children that {@code spawn} starts. */
  public static <T> T with(Sharing.@Nullable Shelf shelf, Supplier<T> spawn) {
    SHELF.set(shelf);
    try {
      return spawn.get();
    } finally {
      SHELF.remove();
    }
  }

  public static Launch complete(Launch launch) {
    Sharing.Shelf shelf = SHELF.get();
    return shelf == null ? launch : shelf.givenTo(launch);
  }
}
