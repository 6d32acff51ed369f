package dev.gyre.node.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import dev.gyre.node.host.JsErrors;
import dev.gyre.node.locale.Region;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SharedEngineTest {
  @AutoClose private static final JsEngine ENGINE = new JsEngine();

  @AutoClose
  private final JsRealm first = ENGINE.newRealm(Region.of(Map.of()), JsErrors::translate);

  @AutoClose
  private final JsRealm second = ENGINE.newRealm(Region.of(Map.of()), JsErrors::translate);

  @Test
  void realmsShareCodeButNotState() {
    String counter = "return globalThis.n = (globalThis.n ?? 0) + 1";
    JsValue one = first.compileFunction(counter, "a.js", List.of());
    JsValue other = second.compileFunction(counter, "a.js", List.of());
    assertThat(codeOf(one)).isSameAs(codeOf(other));
    assertThat(List.of(one.call().asInt(), one.call().asInt(), other.call().asInt()))
        .containsExactly(1, 2, 1);
    assertThat(second.compileFunction("return 7", "a.js", List.of()).call().asInt()).isEqualTo(7);
  }

  @Test
  void eachRealmAnswersItsOwnImports() {
    for (JsRealm realm : List.of(first, second)) {
      realm.onDynamicImport(realm.evaluate("async (name) => { globalThis.asked = name; }", "host"));
    }
    first.evaluate("import('one')", "a.js");
    second.evaluate("import('two')", "a.js");
    assertThat(first.evaluate("asked", "b.js")).hasToString("one");
    assertThat(second.evaluate("asked", "b.js")).hasToString("two");
  }

  @Test
  void whatWasThrownHasAMessageAfterItsRealmIsClosed() {
    JsThrow thrown = catchThrowableOfType(JsThrow.class, () -> first.evaluate("throw 7", "a.js"));
    assertThat(thrown).hasMessage("7");
    first.close();
    assertThat(thrown).hasMessage("Thrown by JavaScript that has ended");
  }

  @Test
  void theCacheForgetsWhatWasUsedLeastRecently() {
    CodeCache cache = new CodeCache();
    String large = "x".repeat(12 << 20);
    for (String file : List.of("a", "b", "a", "c")) {
      cache.get(new CodeCache.Key(null, "", file, large), String.class, () -> "first");
    }
    assertThat(List.of("a", "b"))
        .map(
            file ->
                cache.get(new CodeCache.Key(null, "", file, large), String.class, () -> "again"))
        .containsExactly("first", "again");
  }

  private static Object codeOf(JsValue function) {
    return ((JSFunctionObject) function.raw()).getFunctionData();
  }
}
