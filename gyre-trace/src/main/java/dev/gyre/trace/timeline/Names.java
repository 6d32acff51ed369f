package dev.gyre.trace.timeline;

import dev.gyre.loop.observe.Phase;
import dev.gyre.loop.observe.Site;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The text that spans keep. What comes from the program is cut, so that a span's size is bounded.
 */
final class Names {
  static final String INTERNAL_STEP = "Internal step";

  private static final int MAX_LENGTH = 300;

  private final Interner<String> texts = new Interner<>();
  private final Interner<Site> sites = new Interner<>();
  private boolean mainHasRun;

  String of(SpanKind kind, @Nullable Object subject) {
    if (kind == SpanKind.MAIN) {
      String name = mainHasRun ? "Exit listeners" : kind.title;
      mainHasRun = true;
      return name;
    }
    if (subject == null) {
      return kind.title;
    }
    return texts.intern(cut((kind == SpanKind.POOL ? "Result of " : "") + subject));
  }

  String of(Phase phase) {
    return texts.intern(phase.name().toLowerCase(Locale.ROOT));
  }

  Site of(Site site) {
    return sites.intern(new Site(cut(site.function()), site.file(), site.line(), site.isOwn()));
  }

  static String cut(String text) {
    return text.length() > MAX_LENGTH ? text.substring(0, MAX_LENGTH) + "..." : text;
  }
}
