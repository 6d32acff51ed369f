package dev.gyre.node.worker;

import dev.gyre.loop.EventLoop;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A thread's place in its program.
 *
 * @param start null for the main thread
 * @param children makes a worker's program, on the worker's thread
 */
public record Lineage(
    Family family,
    @Nullable WorkerStart start,
    BiFunction<EventLoop, WorkerStart, WorkerProgram> children) {}
