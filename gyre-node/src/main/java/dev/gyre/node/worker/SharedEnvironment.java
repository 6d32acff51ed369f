package dev.gyre.node.worker;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables of threads joined by SHARE_ENV, each of which keeps a copy. Any thread. */
public final class SharedEnvironment {
  private final Map<String, String> variables;
  private int version;

  public SharedEnvironment(Map<String, String> initial) {
    variables = new LinkedHashMap<>(initial);
  }

  /** Null removes it. */
  public synchronized void set(String name, @Nullable String value) {
    variables.compute(name, (_, _) -> value);
    version++;
  }

  /** The version and the variables; null if {@code known} is still the version. */
  public synchronized @Nullable List<Object> since(int known) {
    return known == version ? null : List.of(version, new LinkedHashMap<>(variables));
  }
}
