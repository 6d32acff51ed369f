package dev.gyre.trace;

import dev.gyre.loop.observe.Cause;
import dev.gyre.loop.observe.GuestStack;
import dev.gyre.loop.observe.Site;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A line of the program, in Java or JavaScript. */
public final class SourceLine {
  private final Site site;
  private final @Nullable String guestText;

  SourceLine(Site site, @Nullable GuestStack guest) {
    this.site = site;
    guestText = guest == null ? null : guest.lineOf(site);
  }

  static @Nullable SourceLine of(@Nullable Cause cause, @Nullable GuestStack guest) {
    Site site = cause == null ? null : cause.site();
    return site == null ? null : new SourceLine(site, guest);
  }

  /** For JavaScript, the file's path. For Java, its package's folder and its name. */
  public String file() {
    return site.file();
  }

  /** From 1, or 0 if the class has no line numbers. */
  public int line() {
    return site.line();
  }

  /** The line itself. Java's is read from the usual source folders of the working directory. */
  public Optional<String> text() {
    return Optional.ofNullable(guestText).or(site::javaText).map(String::strip);
  }

  /** As {@code file:line}. */
  @Override
  public String toString() {
    return site.toString();
  }
}
