package dev.gyre.node.link;

/** JavaScript's {@code undefined}. Its {@code null} is Java's. */
public enum Undefined {
  VALUE
}
