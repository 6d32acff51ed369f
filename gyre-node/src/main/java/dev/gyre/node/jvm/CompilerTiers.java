package dev.gyre.node.jvm;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.util.NoSuchElementException;

/**
 * Has a JVM of Gyre's own profile only its busiest Java methods.
 *
 * <p>Left alone, HotSpot profiles every method that is warm, which halves the interpreter's speed,
 * and then spends on C2 the core that Graal needs to make the interpreter unnecessary. It skips the
 * profiling only while C2's queue is longer than a flag says. No option can set that flag below
 * zero, which makes it always skip. A method is then profiled once it has been called as often as
 * java.options says.
 */
public final class CompilerTiers {
  private CompilerTiers() {}

  /** Call it as the JVM starts. */
  public static void profileOnlyWhatIsHot() {
    Thread.ofPlatform().name("gyre-tiers").daemon().start(CompilerTiers::setFlag);
  }

  private static void setFlag() {
    try {
      MemorySegment longestQueue = VmFlags.find("Tier3DelayOn");
      // Zero, from java.options, shows that this is a JVM of Gyre's, and that no user has chosen.
      if (longestQueue.get(JAVA_LONG, 0) == 0) {
        longestQueue.set(JAVA_LONG, 0, -1);
      }
    } catch (IllegalArgumentException | NoSuchElementException _) {
      // It is not HotSpot, and keeps its own order.
    }
  }
}
