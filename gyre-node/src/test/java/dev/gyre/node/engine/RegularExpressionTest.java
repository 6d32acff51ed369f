package dev.gyre.node.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.node.host.JsErrors;
import dev.gyre.node.locale.Region;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What cannot be recorded from Node. The programs named "patterns" have the rest. */
class RegularExpressionTest {
  @AutoClose private static final JsEngine ENGINE = new JsEngine();

  @AutoClose
  private final JsRealm realm = ENGINE.newRealm(Region.of(Map.of()), JsErrors::translate);

  @Test
  void aPatternThatHasAnAutomatonEndsWhereBacktrackingNeverWould() {
    String searches = "[500, 600].map((n) => /(a+)+b|(c)/.exec('a'.repeat(n) + 'c').index).join()";
    assertThat(evaluate(searches)).isEqualTo("500,600");
  }

  @Test
  void aSearchThatNeedsTooLargeAStackThrows() {
    String search = "/\\b(?:(a)|ab)*c/u.test('a'.repeat(5_000_000))";
    assertThat(evaluate("try { " + search + " } catch (error) { error.name }"))
        .isEqualTo("RangeError");
  }

  @Test
  void aPatternWorksAfterTheCacheHasForgottenIt() {
    String program =
        """
        const first = new RegExp('^(x)0$');
        const others = Array.from({ length: 2000 }, (_, n) => new RegExp(`^(x)${n}$`).test(`x${n}`));
        const long = [...'abcdefghijkl'].every((c) => new RegExp(c.repeat(20_000)).test(c.repeat(20_000)));
        [others.every(Boolean), long, first.exec('x0')[1], new RegExp('^(x)0$').test('x1')].join();
        """;
    assertThat(evaluate(program)).isEqualTo("true,true,x,false");
  }

  private String evaluate(String code) {
    return realm.evaluate(code, "test.js").toString();
  }
}
