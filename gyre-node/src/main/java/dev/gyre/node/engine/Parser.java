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

/** Turns text into code that any realm of the engine can run. A realm must be entered. */
record Parser(JSContext language, CodeCache cache) {
  /** JavaScript has two media types. The second marks code whose {@code import()} must fail. */
  private static final String MAY_IMPORT = JavaScriptLanguage.APPLICATION_MIME_TYPE;

  private static final String MAY_NOT_IMPORT = JavaScriptLanguage.TEXT_MIME_TYPE;

  static boolean mayImport(Source source) {
    return !MAY_NOT_IMPORT.equals(source.getMimeType());
  }

  ScriptNode script(String text, String fileName, boolean mayImport) {
    Source source = source(text, fileName, mayImport ? MAY_IMPORT : MAY_NOT_IMPORT);
    return language.getEvaluator().parseScript(language, source);
  }

  /** A script whose value is the function. The engine's own way allows no top-level return. */
  ScriptNode function(String body, String fileName, List<String> parameters, boolean mayImport) {
    String head = "(function (" + String.join(", ", parameters) + ") {";
    String text = body.startsWith("#!") ? "//" + body.substring(2) : body;
    String type = mayImport ? MAY_IMPORT : MAY_NOT_IMPORT;
    return cache.get(
        new CodeCache.Key(language, type + head, fileName, text),
        ScriptNode.class,
        () -> wrapped(head, source(text, fileName, type)));
  }

  JSModuleData module(String text, String url) {
    return cache.get(
        new CodeCache.Key(language, "module", url, text),
        JSModuleData.class,
        () ->
            language
                .getEvaluator()
                .parseModule(language, source(text, url, JavaScriptLanguage.MODULE_MIME_TYPE)));
  }

  /** A file with a mistake in it is of the kind whose grammar takes more of it. */
  boolean readsFurtherAsModule(String text) {
    String body = text.startsWith("#!") ? "//" + text.substring(2) : text;
    String head = "(function (exports, require, module, __filename, __dirname) {";
    Source script = source(head + body + "\n})", "", MAY_IMPORT);
    Source module = source(body, "", JavaScriptLanguage.MODULE_MIME_TYPE);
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
    Source whole =
        source(head + source.getCharacters() + "\n})", source.getName(), source.getMimeType());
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

  private static Source source(String text, String fileName, String mimeType) {
    return Source.newBuilder(JavaScriptLanguage.ID, text, fileName).mimeType(mimeType).build();
  }
}
