package dev.gyre.node;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the tests of a subclass once for each {@link Place}. */
@ParameterizedClass
@MethodSource("places")
abstract class InBothPlaces {
  private static final boolean IN_PROCESS_ONLY = Boolean.getBoolean("gyre.test.inProcessOnly");

  @Parameter Place place;

  static List<Place> places() {
    return IN_PROCESS_ONLY ? List.of(Place.IN_PROCESS) : List.of(Place.values());
  }

  /** Before the leak check counts, since one file stays open for good. */
  @BeforeAll
  static void prepare() throws IOException, InterruptedException {
    if (!IN_PROCESS_ONLY) {
      NodeRuntime.prepareSeparateProcess();
    }
  }
}
