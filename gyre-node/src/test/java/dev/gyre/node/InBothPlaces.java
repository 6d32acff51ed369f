package dev.gyre.node;

import java.io.IOException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs the tests of a subclass once for each {@link Place}. */
@ParameterizedClass
@EnumSource(Place.class)
abstract class InBothPlaces {
  @Parameter Place place;

  /** Before the leak check counts, since one file stays open for good. */
  @BeforeAll
  static void prepare() throws IOException, InterruptedException {
    NodeRuntime.prepareSeparateProcess();
  }
}
