package dev.gyre.node;

import dev.gyre.node.runtime.Launch;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a builder had been told when it started a runtime or a pool. */
record Settings(Launch launch, Map<String, Offer> modules, @Nullable Duration timeout) {
  /** A Java object that JavaScript can load as a module. */
  record Offer(Shape api, Object implementation) {}
}
