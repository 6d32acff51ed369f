package dev.gyre.loop.spi;

import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.backend.FileCalls;
import java.util.function.Supplier;

/** Makes back ends that the loop itself does not know. */
public interface BackendSource {
  Backend open(int poolSize, Supplier<FileCalls> realFiles);
}
