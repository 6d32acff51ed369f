package dev.gyre.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/** Values, functions and errors between Java and JavaScript. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ConversionsTest extends InBothPlaces {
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

  record Times(UUID id, LocalDate day, OffsetDateTime at, Duration length, ZoneId zone) {}

  record Tree(String name, List<Tree> children) {}

  record Promised(CompletableFuture<Integer> good, CompletableFuture<Integer> bad) {}

  interface Echo {
    Times times(Times value);

    Account account(Account value);

    List<Currency> currencies(List<Currency> values);

    String text(String value);
  }

  static class Account {
    public int visits = 7;
    private boolean active;

    public boolean isActive() {
      return active;
    }

    public void setActive(boolean active) {
      this.active = active;
    }

    public String getLabel() {
      return "visited " + visits;
    }
  }

  static class Prices implements Converter {
    @Override
    public boolean handles(Class<?> type) {
      return type == Currency.class;
    }

    @Override
    public Object toData(Object value) {
      return Map.of("code", value.toString());
    }

    @Override
    public Object fromData(Object data, Type type) {
      return Currency.getInstance((String) ((Map<?, ?>) data).get("code"));
    }
  }

  private static final Order ORDER =
      new Order(
          1L << 60,
          List.of(new Line("té", 2, Optional.empty()), new Line("jam", 1, Optional.of("red"))),
          Set.of(DayOfWeek.FRIDAY),
          Instant.ofEpochMilli(1234),
          Map.of("vat", 0.2));

  private final IOException jammed = new IOException("jammed");
  private NodeRuntime node;

  @BeforeParameterizedClassInvocation
  void start(Place where) {
    node =
        where
            .builder()
            .converter(new Prices())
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
  }

  @AfterParameterizedClassInvocation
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

  @Test
  void timesAndIdsAreTheirIsoText() {
    Times times =
        new Times(
            new UUID(1, 2),
            LocalDate.of(2024, 2, 29),
            OffsetDateTime.parse("2024-02-29T10:00:00.000000001+02:00"),
            Duration.ofMinutes(90),
            ZoneId.of("Europe/Paris"));

    assertThat(echo().times(times)).isEqualTo(times);
    assertThat(eval("JSON.stringify", Text.class).of(times))
        .contains("\"day\":\"2024-02-29\"", "\"PT1H30M\"");
    assertThat(eval("new Date(0)", OffsetDateTime.class)).hasToString("1970-01-01T00:00Z");
    assertThatThrownBy(() -> eval("({ day: new Date() })", Times.class))
        .hasMessageContaining(".day is of the kind Date, which is no LocalDate");
    assertThatThrownBy(() -> eval("'1-2-3-4-5'", UUID.class)).hasMessageContaining("no UUID");
  }

  @Test
  void aBeanIsItsProperties() {
    Account account = eval("({ active: true })", Account.class);

    assertThat(eval("JSON.stringify", Text.class).of(echo().account(account)))
        .isEqualTo("{\"active\":true,\"label\":\"visited 7\",\"visits\":7}");
  }

  @Test
  void aConverterTakesOtherTypes() {
    List<Currency> euros = List.of(Currency.getInstance("EUR"));

    assertThat(eval("JSON.stringify", Text.class).of(euros)).isEqualTo("[{\"code\":\"EUR\"}]");
    assertThat(echo().currencies(euros)).isEqualTo(euros);
  }

  @Test
  void longTextsRecursiveRecordsAndInnerPromisesArriveWhole() {
    String text = "é\ud800€".repeat(200_000);
    Promised promised = eval("({ good: 1, bad: Promise.reject(new Error('no')) })", Promised.class);

    assertThat(echo().text(text)).isEqualTo(text);
    assertThat(eval("({ name: 'a', children: [{ name: 'b', children: [] }] })", Tree.class))
        .isEqualTo(new Tree("a", List.of(new Tree("b", List.of()))));
    assertThat(promised.good.join()).isOne();
    assertThatThrownBy(promised.bad::join).hasRootCauseMessage("Error: no");
  }

  @Test
  void anErrorHasItsOwnPropertiesAndItsCause() {
    JavaScriptException refused =
        failure(
            """
            error = new Error('refused', { cause: new RangeError('why') });
            throw Object.assign(error, { status: 404, at: { line: 3 }, retry() {}, self: error })
            """);

    assertThat(refused.properties()).isEqualTo(Map.of("status", 404, "at", Map.of("line", 3)));
    assertThat(refused)
        .cause()
        .isInstanceOf(JavaScriptException.class)
        .hasMessage("RangeError: why");
  }

  private Echo echo() {
    return eval(
        "same = (x) => x; ({ times: same, account: same, currencies: same, text: same })",
        Echo.class);
  }

  private <T> T eval(String code, Class<T> type) {
    return node.eval(code, type).join();
  }

  private JavaScriptException failure(String code) {
    return (JavaScriptException)
        catchThrowableOfType(RuntimeException.class, () -> eval(code, Object.class)).getCause();
  }
}
