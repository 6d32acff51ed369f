package dev.gyre.node.path;

import dev.gyre.node.engine.Exports;
import java.util.List;

/** The operations of the path module. */
public final class PathBinding {
  private PathBinding() {}

  public static void install(Exports exports) {
    exports.function("normalize", a -> PosixPaths.normalize(a.string(0)));
    exports.function("join", a -> PosixPaths.join(a.strings(0)));
    exports.function("resolve", a -> PosixPaths.resolve(a.string(0), a.strings(1)));
    exports.function("relative", a -> PosixPaths.relative(a.string(0), a.string(1)));
    exports.function("dirname", a -> PathParts.dirname(a.string(0)));
    exports.function("basename", a -> PathParts.basename(a.string(0), a.string(1)));
    exports.function("extname", a -> PathParts.of(a.string(0)).ext());
    exports.function("parse", a -> listed(PathParts.of(a.string(0))));
    exports.function("matchesGlob", a -> Glob.matchesAsWritten(a.string(0), a.string(1)));
    exports.value("win32", windows());
  }

  private static Exports windows() {
    Exports exports = new Exports();
    exports.function("isAbsolute", a -> WindowsPaths.isAbsolute(a.string(0)));
    exports.function("normalize", a -> WindowsPaths.normalize(a.string(0)));
    exports.function("join", a -> WindowsPaths.join(a.strings(0)));
    exports.function("resolve", a -> WindowsPaths.resolve(a.string(0), a.strings(1)));
    exports.function("relative", a -> WindowsPaths.relative(a.string(0), a.string(1)));
    exports.function("basename", a -> WindowsPaths.basename(a.string(0), a.string(1)));
    exports.function("parse", a -> listed(WindowsPaths.parts(a.string(0))));
    return exports;
  }

  private static List<String> listed(PathParts parts) {
    return List.of(parts.root(), parts.dir(), parts.base(), parts.ext(), parts.name());
  }
}
