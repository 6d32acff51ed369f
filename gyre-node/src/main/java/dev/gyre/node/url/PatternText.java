package dev.gyre.node.url;

import dev.gyre.node.url.PatternToken.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** Cuts the pattern of a whole URL into those of its components. */
final class PatternText {
  private enum Component {
    PROTOCOL,
    USERNAME,
    PASSWORD,
    HOSTNAME,
    PORT,
    PATHNAME,
    SEARCH,
    HASH
  }

  private final String text;
  private final List<PatternToken> tokens;
  private final Map<String, String> found = new HashMap<>();
  private int at;

  private PatternText(String text) {
    this.text = text;
    tokens = PatternToken.split(text);
  }

  /** {@code isSpecial} says whether a protocol's pattern fits one like http, which has a host. */
  static Map<String, String> split(String text, Predicate<String> isSpecial) {
    PatternText pattern = new PatternText(text);
    pattern.read(isSpecial);
    return pattern.found;
  }

  private void read(Predicate<String> isSpecial) {
    int colon = find(index -> is(index, ":"));
    boolean isAbsolute = !isEnd(colon);
    boolean hasHost = false;
    boolean special = false;
    if (isAbsolute) {
      special = isSpecial.test(take(Component.PROTOCOL, colon));
      boolean hasSlashes = is(colon + 1, "/") && is(colon + 2, "/");
      at += hasSlashes ? 3 : 1;
      hasHost = hasSlashes || special;
      found.putAll(Map.of("hostname", "", "port", ""));
      if (hasHost) {
        readAuthority();
      }
    }
    int pathEnd = find(this::endsPath);
    if (pathEnd > at || (isAbsolute ? !hasHost : isEnd(pathEnd))) {
      take(Component.PATHNAME, pathEnd);
    } else if (isAbsolute && !isEnd(pathEnd)) {
      found.put("pathname", special ? "/" : "");
    }
    if (!isEnd(at) && !is(at, "#")) {
      at++;
      take(Component.SEARCH, find(index -> is(index, "#")));
    }
    if (!isEnd(at)) {
      if (found.containsKey("pathname")) {
        found.putIfAbsent("search", "");
      }
      at++;
      take(Component.HASH, tokens.size() - 1);
    }
  }

  private void readAuthority() {
    int sign = find(index -> is(index, "@") || endsHost(index));
    if (is(sign, "@")) {
      take(Component.USERNAME, find(index -> index == sign || is(index, ":")));
      if (at++ < sign) {
        take(Component.PASSWORD, sign);
        at++;
      }
    }
    int[] brackets = {0};
    take(
        Component.HOSTNAME,
        find(
            index -> {
              brackets[0] += is(index, "[") ? 1 : is(index, "]") ? -1 : 0;
              return (is(index, ":") && brackets[0] == 0) || endsHost(index);
            }));
    if (is(at, ":")) {
      at++;
      take(Component.PORT, find(this::endsHost));
    }
  }

  private String take(Component component, int end) {
    String pattern = text.substring(tokens.get(at).index(), tokens.get(end).index());
    found.put(component.name().toLowerCase(Locale.ROOT), pattern);
    at = end;
    return pattern;
  }

  /** The next such token outside of braces, or else the end. */
  private int find(IntPredicate wanted) {
    int index = at;
    for (int depth = 0; !isEnd(index); index++) {
      Kind kind = tokens.get(index).kind();
      depth += kind == Kind.OPEN ? 1 : kind == Kind.CLOSE && depth > 0 ? -1 : 0;
      if (depth == 0 && wanted.test(index)) {
        break;
      }
    }
    return index;
  }

  private boolean endsHost(int index) {
    return is(index, "/") || endsPath(index);
  }

  /** After a group, a question mark makes that group optional. */
  private boolean endsPath(int index) {
    if (is(index, "#") || is(index, "?")) {
      return true;
    }
    return tokens.get(index).value().equals("?")
        && (index == 0
            || !List.of(Kind.NAME, Kind.REGEXP, Kind.CLOSE, Kind.ASTERISK)
                .contains(tokens.get(index - 1).kind()));
  }

  private boolean is(int index, String character) {
    return !isEnd(index)
        && tokens.get(index).value().equals(character)
        && List.of(Kind.CHAR, Kind.ESCAPED, Kind.INVALID).contains(tokens.get(index).kind());
  }

  private boolean isEnd(int index) {
    return index >= tokens.size() - 1;
  }
}
