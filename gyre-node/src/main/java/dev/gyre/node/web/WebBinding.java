package dev.gyre.node.web;

import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Media types, forms and data URLs. What is malformed is undefined, unless said otherwise. */
public final class WebBinding {
  private WebBinding() {}

  public static void install(Exports exports) {
    exports.function("mediaType", a -> describe(MediaType.parse(a.string(0))));
    exports.function("mediaParameter", a -> MediaType.serialize(a.string(0), a.string(1)));
    exports.function("dataUrl", a -> describe(DataUrl.parse(a.string(0))));
    exports.function("newBoundary", _ -> Multipart.newBoundary());
    exports.function(
        "partHead",
        a ->
            Multipart.head(
                a.string(0), a.string(1), a.isAbsent(2) ? null : a.string(2), a.string(3)));
    exports.function("parts", WebBinding::parts);
  }

  private static @Nullable Map<String, Object> describe(@Nullable MediaType type) {
    if (type == null) {
      return null;
    }
    List<List<String>> parameters =
        type.parameters().entrySet().stream().map(p -> List.of(p.getKey(), p.getValue())).toList();
    return Map.of(
        "essence", type.essence(), "parameters", parameters, "serialized", type.toString());
  }

  private static @Nullable Map<String, Object> describe(@Nullable DataUrl url) {
    return url == null ? null : Map.of("type", url.type(), "content", url.content().array());
  }

  /** A list for each part, or the reason why the form is malformed. */
  private static Object parts(Arguments arguments) {
    try {
      return Multipart.parse(arguments.bytes(0), arguments.string(1)).stream()
          .map(
              p ->
                  Arrays.<@Nullable Object>asList(
                      p.name(), p.filename(), p.headers(), p.start(), p.end()))
          .toList();
    } catch (IllegalArgumentException malformed) {
      return String.valueOf(malformed.getMessage());
    }
  }
}
