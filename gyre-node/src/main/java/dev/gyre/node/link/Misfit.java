package dev.gyre.node.link;

/**
 * Stands in for a value that lacks the {@link Form} that was asked for.
 *
 * @param complaint the end of a sentence that begins with the value's name
 */
public record Misfit(String complaint) {
  /** Deeper than this, a value is taken to contain itself. */
  public static final int MAX_DEPTH = 200;

  public static Misfit of(String description, String typeName) {
    return new Misfit("is " + description + ", which is no " + typeName);
  }
}
