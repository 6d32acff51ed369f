package dev.gyre.node.engine.regex;

import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.regex.RegexObject;
import com.oracle.truffle.regex.RegexOptions;
import com.oracle.truffle.regex.RegexSource;
import com.oracle.truffle.regex.RegexSyntaxException;
import com.oracle.truffle.regex.UnsupportedRegexException;
import com.oracle.truffle.regex.flavor.js.JSRegexParser;
import com.oracle.truffle.regex.tregex.buffer.CompilationBuffer;
import com.oracle.truffle.regex.tregex.parser.ast.RegexAST;
import com.oracle.truffle.regex.tregex.string.Encodings;
import dev.gyre.node.engine.repair.Internals;
import java.lang.reflect.Field;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A realm's cache of regular expressions. The engine looks here before it compiles one, so this
 * makes those that it can. The engine makes the others, and reports every syntax error.
 */
@SuppressWarnings("serial")
public final class Expressions extends LinkedHashMap<Source, Object> {
  private static final int MOST_PATTERNS = 512;
  private static final int MOST_CHARACTERS = 200_000;
  private static final Field TEST_TARGET =
      Internals.field(RegexObject.class, "execBooleanRootCallTarget");

  private final boolean compiles;
  private long characters;

  private Expressions(boolean compiles) {
    super(64, 0.75f, true);
    this.compiles = compiles;
  }

  /** {@code compiles} says whether the JVM compiles the engine's code. */
  public static void install(JSRealm realm, boolean compiles) {
    Internals.set(realm, "compiledRegexCache", new Expressions(compiles));
  }

  @Override
  public @Nullable Object get(Object key) {
    Object known = super.get(key);
    if (known != null) {
      return known;
    }
    Source source = (Source) key;
    try {
      RegexObject made = make(source);
      if (made != null) {
        put(source, made);
      }
      return made;
    } catch (RegexSyntaxException | UnsupportedRegexException _) {
      return null;
    }
  }

  /** The newest pattern stays, however long it is. */
  @Override
  public @Nullable Object put(Source source, Object compiled) {
    Object earlier = super.put(source, compiled);
    characters += earlier == null ? source.getLength() : 0;
    while (size() > MOST_PATTERNS || (characters > MOST_CHARACTERS && size() > 1)) {
      characters -= pollFirstEntry().getKey().getLength();
    }
    return earlier;
  }

  /** The source reads "/pattern/flags". */
  @SuppressWarnings("NullAway") // The parser needs no language.
  private @Nullable RegexObject make(Source source) {
    String text = source.getCharacters().toString();
    int lastSlash = text.lastIndexOf('/');
    String flags = text.substring(lastSlash + 1);
    boolean unicode = flags.contains("u") || flags.contains("v");
    Encodings.Encoding encoding = unicode ? Encodings.UTF_16 : Encodings.UTF_16_RAW;
    RegexOptions options = RegexOptions.builder(source, null).encoding(encoding).build();
    RegexSource pattern = new RegexSource(text.substring(1, lastSlash), flags, options, source);
    JSRegexParser parser = new JSRegexParser(null, pattern, new CompilationBuffer(encoding));
    RegexAST tree = parser.parse();
    if (Terms.isTooDeep(tree.getRoot(), 0)) {
      return null;
    }
    RegexObject made =
        new RegexObject(
            new Expression(tree, compiles),
            pattern,
            parser.getFlags(),
            tree.getNumberOfCaptureGroups(),
            parser.getNamedCaptureGroups());
    // Or the engine would compile the pattern again for test().
    Internals.set(TEST_TARGET, made, made.getExecCallTarget());
    return made;
  }
}
