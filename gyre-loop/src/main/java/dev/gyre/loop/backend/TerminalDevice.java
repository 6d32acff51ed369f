package dev.gyre.loop.backend;

/** One user's view of a terminal. */
public interface TerminalDevice {
  /** In characters. */
  record Size(int columns, int rows) {}

  Size size();

  /** The terminal is raw while any view of it asks for that, and until the JVM exits. */
  void setRaw(boolean raw);
}
