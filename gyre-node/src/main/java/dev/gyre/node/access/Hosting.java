package dev.gyre.node.access;

import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * What a program is to the JVM that it runs in.
 *
 * @param ownsProcess false for one program among others, which must leave signal handlers, the
 *     umask and the like alone
 * @param stdin null for the process's own standard input
 * @param simulated null on a real loop
 */
public record Hosting(
    Permissions permissions,
    boolean ownsProcess,
    @Nullable InputStream stdin,
    @Nullable Simulated simulated) {
  public static final Hosting WHOLE_PROCESS = new Hosting(Permissions.ALL, true, null, null);
}
