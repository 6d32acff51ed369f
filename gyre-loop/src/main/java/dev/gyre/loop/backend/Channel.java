package dev.gyre.loop.backend;

/** An open socket, pipe or other descriptor of a back end. None of its methods blocks. */
public interface Channel {
  /** Frees it now. Its operations are withdrawn, and will not be reported. */
  void close();
}
