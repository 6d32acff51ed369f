package dev.gyre.node.engine;

import com.oracle.truffle.regex.charset.UnicodePropertyDataVersion;
import java.math.BigDecimal;

/**
 * The slowest tables that every realm needs and that use none of the engine's runtime. So one
 * thread can build them while another starts the runtime, and neither waits for the other's
 * classes.
 */
public final class EngineTables {
  private EngineTables() {}

  public static void build() {
    var _ = BigDecimal.ONE;
    var _ = UnicodePropertyDataVersion.UNICODE_16_0_0;
  }
}
