package dev.gyre.node.binding;

import dev.gyre.node.engine.Exports;
import dev.gyre.node.path.PathParts;
import dev.gyre.node.path.PosixPaths;
import java.util.List;

/** The operations of the path module. */
final class PathBinding {
  private PathBinding() {}

  static void install(Exports exports) {
    exports.function("normalize", a -> PosixPaths.normalize(a.string(0)));
    exports.function("join", a -> PosixPaths.join(a.strings(0)));
    exports.function("resolve", a -> PosixPaths.resolve(a.string(0), a.strings(1)));
    exports.function("relative", a -> PosixPaths.relative(a.string(0), a.string(1)));
    exports.function("dirname", a -> PathParts.dirname(a.string(0)));
    exports.function("basename", a -> PathParts.basename(a.string(0), a.string(1)));
    exports.function("extname", a -> PathParts.of(a.string(0)).ext());
    exports.function(
        "parse",
        a -> {
          PathParts parts = PathParts.of(a.string(0));
          return List.of(parts.root(), parts.dir(), parts.base(), parts.ext(), parts.name());
        });
  }
}
