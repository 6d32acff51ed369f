package dev.gyre.node.engine;

import com.oracle.js.parser.ir.ExpressionStatement;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.js.lang.JavaScriptLanguage;
import com.oracle.truffle.js.nodes.NodeFactory;
import com.oracle.truffle.js.nodes.ScriptNode;
import com.oracle.truffle.js.parser.GraalJSParserHelper;
import com.oracle.truffle.js.parser.JavaScriptTranslator;
import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.objects.JSModuleData;
import java.util.List;

/** Turns text into code that any realm of the engine can run. A realm must be entered. */
record Parser(JSContext language, CodeCache cache) {
  ScriptNode script(String text, String fileName) {
    return language
        .getEvaluator()
        .parseScript(language, source(text, fileName, JavaScriptLanguage.APPLICATION_MIME_TYPE));
  }

  /** A script whose value is the function. The engine's own way allows no top-level return. */
  ScriptNode function(String body, String fileName, List<String> parameters) {
    String head = "(function (" + String.join(", ", parameters) + ") {";
    return cache.get(
        new CodeCache.Key(language, head, fileName, body),
        ScriptNode.class,
        () -> wrapped(head, body.startsWith("#!") ? "//" + body.substring(2) : body, fileName));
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

  private ScriptNode wrapped(String head, String body, String fileName) {
    Source source = source(body, fileName, JavaScriptLanguage.APPLICATION_MIME_TYPE);
    FunctionNode tree =
        GraalJSParserHelper.parseScript(
            language, source, language.getParserOptions(), false, false, null, head, "\n})");
    // A body such as "})(function () {" parses, but only by closing the function early.
    if (!(tree.getBody().getStatementCount() == 1
        && tree.getBody().getLastStatement() instanceof ExpressionStatement statement
        && statement.getExpression() instanceof FunctionNode)) {
      throw Errors.createSyntaxError(fileName + ": Unexpected token '}'");
    }
    return JavaScriptTranslator.translateFunction(
        NodeFactory.getInstance(language), language, null, source, head.length(), false, tree);
  }

  private static Source source(String text, String fileName, String mimeType) {
    return Source.newBuilder(JavaScriptLanguage.ID, text, fileName).mimeType(mimeType).build();
  }
}
