package dev.gyre.node.engine;

import com.oracle.js.parser.ir.ExpressionStatement;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.js.lang.JavaScriptLanguage;
import com.oracle.truffle.js.nodes.NodeFactory;
import com.oracle.truffle.js.nodes.ScriptNode;
import com.oracle.truffle.js.parser.GraalJSParserHelper;
import com.oracle.truffle.js.parser.JavaScriptTranslator;
import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.JSParserOptions;
import com.oracle.truffle.js.runtime.objects.JSModuleData;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns text into code that any realm of the engine can run. A realm must be entered. */
record Parser(JSContext language, CodeCache cache, boolean isDebugged) {
  /** The text of code whose {@code import()} is answered by a function of its own. */
  private record WithImporter(String text, JsValue importer) implements CharSequence {
    @Override
    public int length() {
      return text.length();
    }

    @Override
    public char charAt(int index) {
      return text.charAt(index);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return new WithImporter(text.substring(start, end), importer);
    }

    @Override
    public String toString() {
      return text;
    }
  }

  private static final String SCRIPT = JavaScriptLanguage.APPLICATION_MIME_TYPE;
  private static final String MODULE = JavaScriptLanguage.MODULE_MIME_TYPE;

  /** The function that the code was parsed with, or null if the realm's loader serves it. */
  static @Nullable JsValue importerOf(Source source) {
    // With assertions on, the engine wraps the whole text, but not a part of it.
    return source.getCharacters().subSequence(0, 0) instanceof WithImporter code
        ? code.importer
        : null;
  }

  ScriptNode script(String text, String fileName, @Nullable JsValue importer) {
    return language.getEvaluator().parseScript(language, source(text, fileName, SCRIPT, importer));
  }

  /** A script whose value is the function. The engine's own way allows no top-level return. */
  ScriptNode function(
      String body, String fileName, List<String> parameters, @Nullable JsValue importer) {
    String head = "(function (" + String.join(", ", parameters) + ") {";
    String text = body.startsWith("#!") ? "//" + body.substring(2) : body;
    Supplier<ScriptNode> parse = () -> wrapped(head, source(text, fileName, SCRIPT, importer));
    return importer != null
        ? parse.get()
        : cache.get(new CodeCache.Key(language, head, fileName, text), ScriptNode.class, parse);
  }

  JSModuleData module(String text, String url, @Nullable JsValue importer) {
    Supplier<JSModuleData> parse =
        () -> language.getEvaluator().parseModule(language, source(text, url, MODULE, importer));
    return importer != null
        ? parse.get()
        : cache.get(new CodeCache.Key(language, "module", url, text), JSModuleData.class, parse);
  }

  /** A file with a mistake in it is of the kind whose grammar takes more of it. */
  boolean readsFurtherAsModule(String text) {
    String body = text.startsWith("#!") ? "//" + text.substring(2) : text;
    String head = "(function (exports, require, module, __filename, __dirname) {";
    Source script = source(head + body + "\n})", "", SCRIPT, null);
    Source module = source(body, "", MODULE, null);
    JSParserOptions options = language.getParserOptions();
    int asModule = firstMistake(() -> GraalJSParserHelper.parseModule(language, module, options));
    int asScript = firstMistake(() -> GraalJSParserHelper.parseScript(language, script, options));
    return asModule == Integer.MAX_VALUE || asModule > Math.max(0, asScript - head.length());
  }

  private static int firstMistake(Runnable parse) {
    try {
      parse.run();
      return Integer.MAX_VALUE;
    } catch (JSException mistake) {
      try {
        return InteropLibrary.getUncached().getSourceLocation(mistake).getCharIndex();
      } catch (UnsupportedMessageException _) {
        return 0;
      }
    }
  }

  private ScriptNode wrapped(String head, Source source) {
    // Given the wrapper apart, the engine would place a syntax error outside of the source.
    Source whole = source(head + source.getCharacters() + "\n})", source.getName(), SCRIPT, null);
    FunctionNode tree =
        GraalJSParserHelper.parseScript(language, whole, language.getParserOptions());
    // A body such as "})(function () {" parses, but only by closing the function early.
    if (!(tree.getBody().getStatementCount() == 1
        && tree.getBody().getLastStatement() instanceof ExpressionStatement statement
        && statement.getExpression() instanceof FunctionNode)) {
      throw Errors.createSyntaxError(source.getName() + ": Unexpected token '}'");
    }
    return JavaScriptTranslator.translateFunction(
        NodeFactory.getInstance(language), language, null, source, head.length(), false, tree);
  }

  private Source source(String text, String fileName, String mimeType, @Nullable JsValue importer) {
    CharSequence content = importer == null ? text : new WithImporter(text, importer);
    // The engine would take two equal texts for one source, whatever their importers.
    Source.LiteralBuilder source =
        Source.newBuilder(JavaScriptLanguage.ID, content, fileName)
            .mimeType(mimeType)
            .cached(importer == null);
    if (isDebugged) {
      source.internal(fileName.startsWith("node:")).uri(DebugPort.addressOf(fileName));
    }
    return source.build();
  }
}
