package dev.gyre.http;

/** A connection that a server waits for when it shuts down. */
interface Served {
  /** The server has begun to shut down. */
  void hurry();

  /** Closes it now, whatever it is doing. */
  void close();
}
