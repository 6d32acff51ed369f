package dev.gyre.web;

import dev.gyre.http.Body;
import java.time.Instant;
import java.util.Optional;

/** A static file that has been found. Its holder must send a part of it, or discard it. */
non-sealed interface Asset extends Found {
  long size();

  Optional<Instant> modified();

  /** Differs whenever the bytes do. */
  String version();

  Body part(long position, long length);

  void discard();
}
