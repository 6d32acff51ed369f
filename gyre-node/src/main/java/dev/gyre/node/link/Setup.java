package dev.gyre.node.link;

import dev.gyre.node.resolver.Resources;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a guest starts with.
 *
 * @param readable null, as for {@code writable}, allows every file
 * @param memoryLimit in bytes; {@link Long#MAX_VALUE} for none
 * @param modules by name, an object of {@link JavaFunction}s
 */
public record Setup(
    List<Path> packageRoots,
    @Nullable Resources classPath,
    Path cwd,
    Map<String, String> env,
    InputStream stdin,
    OutputStream stdout,
    OutputStream stderr,
    @Nullable List<Path> readable,
    @Nullable List<Path> writable,
    boolean network,
    boolean childProcesses,
    long memoryLimit,
    Map<String, Object> modules) {}
