package dev.gyre.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Values, functions and errors between Java and JavaScript. */
class ConversionsTest {
  record Line(String item, int count, Optional<String> note) {}

  record Order(
      long id, List<Line> lines, Set<DayOfWeek> days, Instant at, Map<String, Double> rates) {}

  interface Shop {
    CompletableFuture<Order> find(long id);

    void fail() throws IOException;
  }

  interface Text {
    String of(Object value);
  }

  interface Counter {
    int add(int... amounts);

    int total();

    default String shown() {
      return "total " + total();
    }
  }

  interface Tools {
    Counter Counter(int start);

    boolean isCounter(Counter counter);

    String twice(Function<Integer, String> describe);
  }

  private static final Order ORDER =
      new Order(
          1L << 60,
          List.of(new Line("té", 2, Optional.empty()), new Line("jam", 1, Optional.of("red"))),
          Set.of(DayOfWeek.FRIDAY),
          Instant.ofEpochMilli(1234),
          Map.of("vat", 0.2));

  private final IOException jammed = new IOException("jammed");
  private final NodeRuntime node =
      NodeRuntime.builder()
          .module(
              "shop",
              Shop.class,
              new Shop() {
                @Override
                public CompletableFuture<Order> find(long id) {
                  return CompletableFuture.supplyAsync(() -> ORDER, Thread::startVirtualThread);
                }

                @Override
                public void fail() throws IOException {
                  throw jammed;
                }
              })
          .start();

  @AfterEach
  void close() {
    node.close();
  }

  @Test
  void aRecordGoesThereAndBack() {
    assertThat(eval("require('shop').find(1)", Order.class)).isEqualTo(ORDER);
    assertThat(
            eval(
                "import('shop').then(async ({ find }) => require('util').inspect(await find(1), { breakLength: 999 }))",
                String.class))
        .contains("id: 1152921504606846976n", "{ item: 'té', count: 2 }", "Set(1) { 'FRIDAY' }");
  }

  @Test
  void anUntypedValueTakesItsNaturalForm() {
    Object value =
        eval(
            "({ a: [1, 1.5, -0, 'x', true, null, 2n], m: new Map([[1, new Date(5)]]) })",
            Object.class);
    List<Object> items = new ArrayList<>(List.of(1, 1.5, -0.0, "x", true, BigInteger.TWO));
    items.add(5, null);

    assertThat(value).isEqualTo(Map.of("a", items, "m", Map.of(1, Instant.ofEpochMilli(5))));
    assertThat(eval("Buffer.from('abc').subarray(1)", byte[].class))
        .isEqualTo("bc".getBytes(UTF_8));
    assertThat(eval("new Float64Array([1, 2])", int[].class)).containsExactly(1, 2);
  }

  @Test
  void aLargeWholeNumberKeepsItsValue() {
    assertThat(eval("2 ** 60", Long.class)).isEqualTo(1L << 60);
    assertThat(eval("2 ** 80", BigInteger.class)).isEqualTo(BigInteger.TWO.pow(80));
  }

  @Test
  void aNumberIsExactOrRefused() {
    assertThat(eval("0.1", Float.class)).isEqualTo(0.1f);
    assertThat(eval("2n ** 60n", Double.class)).isEqualTo(0x1p60);
    assertThatThrownBy(() -> eval("2n ** 53n + 1n", Double.class))
        .hasMessageContaining("which is no Double");
    for (String code : List.of("1e300", "1e-300", "2 ** 24 + 1")) {
      assertThatThrownBy(() -> eval(code, Float.class)).hasMessageContaining("which is no Float");
    }
    Text text = eval("String", Text.class);
    assertThat(text.of(new BigDecimal("19.90"))).isEqualTo("19.9");
    assertThatThrownBy(() -> text.of(new BigDecimal("12345678901234567.89")))
        .hasMessageContaining("pass it as a string");
  }

  @Test
  void anErrorInJavaFailsOnlyItsCall() {
    Tools tools = eval("({ Counter() {}, isCounter() {}, twice: (f) => f(1) })", Tools.class);
    Error missing = new NoClassDefFoundError("org/example/Absent");

    assertThatThrownBy(
            () ->
                tools.twice(
                    _ -> {
                      throw missing;
                    }))
        .isInstanceOf(JavaScriptException.class)
        .hasCause(missing);
    assertThat(tools.twice(String::valueOf)).isEqualTo("1");
  }

  @Test
  void aValueThatDoesNotFitIsNamed() {
    Map<String, String> faults =
        Map.of(
            "({ id: 1, lines: [{ item: 'a', count: 1.5 }] })",
                ".lines[0].count is 1.5, which is no int",
            "({ id: '1' })", ".id is \"1\", which is no long",
            "({})", ".id is undefined",
            "[]", "is of the kind Array, which is no Order");
    faults.forEach(
        (code, fault) ->
            assertThatThrownBy(() -> eval(code, Order.class)).hasMessageContaining(fault));
    assertThatThrownBy(() -> eval("a = []; a.push(a); a", Object.class))
        .hasMessageContaining("contains itself");
  }

  @Test
  void objectsAndFunctionsStayAlive() {
    Tools tools =
        eval(
            """
            class Counter {
              constructor(start) { this.total = start; }
              add(...amounts) { return this.total += amounts.reduce((a, b) => a + b, 0); }
            }
            ({ Counter, isCounter: (c) => c instanceof Counter, twice: (f) => f(1) + f(2) })
            """,
            Tools.class);
    Counter counter = tools.Counter(10);

    assertThat(counter.add(1, 2)).isEqualTo(13);
    assertThat(counter.shown()).isEqualTo("total 13");
    assertThat(tools.isCounter(counter)).isTrue();
    assertThat(tools.twice(n -> "<" + counter.add(n) + ">")).isEqualTo("<14><16>");
    assertThat(eval("(a, b) => a * b", IntBinaryOperator.class).applyAsInt(6, 7)).isEqualTo(42);
    assertThatThrownBy(() -> eval("({ add() {} })", Counter.class))
        .hasMessageContaining("has no total");
  }

  @Test
  @SuppressWarnings("unchecked")
  void javaScriptReachesNoJavaObjectThatIsNotOffered() {
    BiFunction<Object, Object, Object> use =
        eval("(options, n) => options.step(n)", BiFunction.class);
    Map<String, Object> looped = new HashMap<>();
    looped.put("self", looped);

    assertThat(use.apply(Map.of("step", (Function<Integer, Integer>) n -> n + 1), 1)).isEqualTo(2);
    assertThatThrownBy(() -> use.apply(new Thread(), 1)).hasMessageContaining("no JavaScript form");
    assertThatThrownBy(() -> use.apply(looped, 1)).hasMessageContaining("contains itself");
    assertThat(
            eval(
                "[typeof Java, typeof java, typeof Polyglot, ...Reflect.ownKeys(require('shop'))].join()",
                String.class))
        .isEqualTo("undefined,undefined,undefined,fail,find");
  }

  @Test
  void errorsKeepTheirCodeStackAndCause() {
    JavaScriptException absent =
        failure("function read() { require('fs').readFileSync('/absent'); }\nread()");

    assertThat(absent.code()).contains("ENOENT");
    assertThat(absent.name()).contains("Error");
    assertThat(absent.stack().orElseThrow()).contains("at read ([eval]:1:");
    assertThat(absent.getStackTrace()).anyMatch(frame -> frame.getMethodName().equals("read"));
    assertThat(failure("require('shop').fail()"))
        .hasMessage("Error: jammed")
        .cause()
        .isSameAs(jammed);
    assertThat(failure("Promise.reject(42)")).hasMessage("42");
    assertThat(failure("(").name()).contains("SyntaxError");
  }

  private <T> T eval(String code, Class<T> type) {
    return node.eval(code, type).join();
  }

  private JavaScriptException failure(String code) {
    return (JavaScriptException)
        catchThrowableOfType(RuntimeException.class, () -> eval(code, Object.class)).getCause();
  }
}
