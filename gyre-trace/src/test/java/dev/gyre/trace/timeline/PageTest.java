package dev.gyre.trace.timeline;

import static dev.gyre.trace.timeline.Traced.NOTHING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Microtasks;
import dev.gyre.loop.observe.Phase;
import dev.gyre.loop.observe.Site;
import dev.gyre.trace.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page, used in headless Chromium with the keyboard and the mouse. */
class PageTest {
  private static final long MILLISECOND = 1_000_000;

  /** In pixels from the timeline's corner, when the lanes above Poll are empty. */
  private static final int POLL_LANE = 120;

  @TempDir static Path profile;
  private static Browser browser;

  @TempDir Path directory;

  @BeforeAll
  static void start() throws IOException {
    browser = Browser.start(profile);
  }

  @AfterAll
  static void quit() throws Exception {
    if (browser != null) {
      browser.quit();
    }
  }

  @AfterEach
  void theConsoleIsEmpty() throws IOException {
    assertThat(browser.evaluate("performance.getEntriesByType('resource').length").getAsInt())
        .isZero();
    assertThat(browser.complaints).isEmpty();
  }

  @Test
  void steppingExplainsEachOrder() throws IOException {
    browser.open(Traced.simulated(page(), Traced::oneOfEach));
    assertThat(browser.text("#inspector")).contains("by code outside any callback", "for a thread");
    assertThat(step()).startsWith("Result of").contains("finished on the pool");
    assertThat(step()).startsWith("Promise job");
    assertThat(step())
        .startsWith("Tick")
        .contains("in Traced.", "Immediates wait for the check phase");
    assertThat(step()).startsWith("Tick").contains("All ticks run before any promise job");
    assertThat(step()).startsWith("Promise job").contains("emptied after the ticks");
    assertThat(step())
        .startsWith("Immediate")
        .contains("check phase, which follows poll", "not due for another");
    assertThat(step())
        .startsWith("Timeout[after 1000 ms]")
        .contains("in the order of their deadlines");
    browser.click("#next");
    assertThat(browser.text("#position")).isEqualTo("9 of 9");
    browser.click("#previous");
    browser.press("u");
    assertThat(browser.text("#position")).isEqualTo("3 of 9");
  }

  @Test
  void anyTwoEventsCanBeCompared() throws IOException {
    browser.open(Traced.simulated(page(), Traced::oneOfEach));
    browser.press("End", "c", "Home");
    assertThat(browser.text("#verdict"))
        .contains("began the chain that scheduled Timeout[after 2000 ms]");
    browser.press("Escape", "ArrowRight", "ArrowRight", "c", "ArrowRight");
    assertThat(browser.text("#verdict")).contains("so it had to come first");
    browser.press("Escape");
    assertThat(browser.count("#verdict")).isZero();
  }

  @Test
  void anImmediateWaitsForTheRestOfPollAndBeatsADueTimer() throws IOException {
    try (EventLoop loop = EventLoop.create()) {
      Trace.builder().findings(false).attach(loop, page());
      loop.execute(
          () -> {
            loop.timer(NOTHING).start(Duration.ZERO);
            loop.setImmediate(() -> loop.setImmediate(NOTHING));
          });
      loop.execute(NOTHING);
      loop.run();
    }
    browser.open(page());
    assertThat(step()).contains("Immediates run in the check phase, which comes after poll");
    assertThat(step()).contains("It was due, but timers run only in the timers phase");
    assertThat(step()).contains("from timers the loop does not get there until iteration 2");
  }

  @Test
  void thePerPhaseModeIsExplained() throws IOException {
    try (EventLoop loop = EventLoop.builder().microtasks(Microtasks.PER_PHASE).build()) {
      Trace.builder().findings(false).attach(loop, page());
      loop.setImmediate(() -> loop.nextTick(NOTHING));
      loop.setImmediate(NOTHING);
      loop.run();
    }
    browser.open(page());
    assertThat(browser.text("#waiting")).contains("The check phase runs its queue in order");
    assertThat(step()).contains("In the per-phase mode");
  }

  @Test
  void timersWithOneDeadlineGoByTheirStart() throws IOException {
    open(
        List.of(
            span(0, SpanKind.TIMER, "one", 5, 6, null),
            span(1, SpanKind.TIMER, "two", 6, 7, null)));
    assertThat(browser.text("#waiting"))
        .contains("two", "same deadline run in the order in which they were started");
  }

  @Test
  void zoomingPanningAndPointing() throws IOException {
    open(
        List.of(
            span(0, SpanKind.IO, "first", 0, 50, null),
            span(1, SpanKind.IO, "second", 50, 100, null)));
    assertThat(browser.text("#waiting")).contains("in the order reported");
    browser.mouse("mouseMoved", "#timeline", 1200, POLL_LANE, Map.of());
    assertThat(browser.text("#tooltip"))
        .contains("second", "50 ms from 50.00 ms, in the poll phase");
    for (String type : List.of("mousePressed", "mouseReleased")) {
      browser.mouse(type, "#timeline", 1200, POLL_LANE, Map.of("button", "left", "clickCount", 1));
    }
    assertThat(browser.text(".title strong")).isEqualTo("second");

    double whole = shown("to") - shown("from");
    browser.press("w", "w");
    assertThat(shown("to") - shown("from")).isCloseTo(whole / 4, within(1.0));
    double from = shown("from");
    browser.press("d");
    assertThat(shown("from")).isCloseTo(from + whole / 20, within(1.0));
    browser.click("#zoom-all");
    assertThat(shown("to") - shown("from")).isCloseTo(whole, within(1.0));
    browser.mouse("mouseWheel", "#timeline", 700, POLL_LANE, Map.of("deltaX", 0, "deltaY", -400));
    assertThat(shown("to") - shown("from")).isLessThan(whole / 2);
  }

  @Test
  void aFindingLeadsToItsCallback() throws IOException {
    Mark mark =
        new Mark(
            "BUSY_CALLBACK",
            "Busy",
            "a.js:1",
            "",
            List.of(),
            "Less",
            82 * MILLISECOND,
            88 * MILLISECOND);
    open(
        List.of(
            span(0, SpanKind.IO, "innocent", 0, 80, null),
            span(1, SpanKind.IO, "guilty", 80, 90, null)),
        mark);
    browser.click(".finding button");
    assertThat(browser.text(".title strong")).isEqualTo("guilty");
    assertThat(shown("from")).isBetween(70.0 * MILLISECOND, 80.0 * MILLISECOND);
  }

  @Test
  void hostileNamesStayText() throws IOException {
    String hostile =
        "</script><!--<script><img src=x onerror=console.error(1)>\u2028\"'\\ $& @TRACE@ é😀";
    Site site = new Site(hostile, hostile, 1, true);
    Mark mark =
        new Mark("BUSY_CALLBACK", hostile, hostile, hostile, List.of(hostile), hostile, 0, 1);
    open(
        List.of(
            span(0, SpanKind.IO, hostile, 0, 100, site),
            span(1, SpanKind.IO, hostile, 100, 100, site)),
        mark);
    browser.mouse("mouseMoved", "#timeline", 700, POLL_LANE, Map.of());
    for (String where :
        List.of(
            ".row .name",
            ".title",
            "#inspector code",
            ".chip",
            "#tooltip",
            ".finding button",
            ".finding pre")) {
      assertThat(browser.text(where)).as(where).contains(hostile);
    }
    assertThat(browser.count("img")).isZero();
    assertThat(browser.count("script")).isEqualTo(2);
  }

  @Test
  void thePolicyRefusesMarkupFromText() throws IOException {
    open(List.of());
    assertThat(browser.text("#inspector")).isEqualTo("No callback ran.");
    browser.press("ArrowRight", "End", "c", "f", "u", "/", "Enter");
    assertThat(browser.count(".row")).isZero();
    assertThat(browser.complaints).isEmpty();
    String attempt =
        "{ try { document.body.innerHTML = '<b>'; } catch (error) { return error.message; } }";
    assertThat(browser.evaluate(attempt).getAsString()).contains("TrustedHTML");
    browser.open(page());
  }

  @Test
  void bothThemesReachTheCanvas() throws IOException {
    open(List.of(span(0, SpanKind.IO, "one", 0, 100, null)));
    String light = browser.property("#timeline", "toDataURL()").getAsString();
    browser.click("#theme");
    assertThat(
            browser
                .property("#timeline", "getContext('2d').getImageData(2, 2, 1, 1).data[0]")
                .getAsInt())
        .isLessThan(40);
    browser.click("#theme");
    assertThat(browser.property("#timeline", "toDataURL()").getAsString()).isEqualTo(light);
  }

  @Test
  void aHundredThousandEventsCostNoMoreThanThePixels() throws IOException {
    try (EventLoop loop = EventLoop.create()) {
      Trace.builder().findings(false).maxEvents(100_000).attach(loop, page());
      Traced.rounds(loop, 20_000);
      loop.run();
    }
    browser.open(page());
    assertThat(browser.text("#dropped"))
        .matches("20,0\\d\\d earlier events dropped: the limit is 100,000");
    assertThat(shown("drawn")).isBetween(100.0, 4000.0);
    browser.press("End", "ArrowLeft");
    assertThat(browser.text(".row[aria-selected=true] .name")).isEqualTo("Immediate");
    assertThat(browser.text("#position")).matches("33,3\\d\\d of 33,3\\d\\d");
    browser.press("/");
    browser.type("tick traced.java");
    browser.press("Enter");
    assertThat(browser.text("#matches")).matches("16,6\\d\\d found");
    assertThat(browser.text(".title strong")).isEqualTo("Tick");
    assertThat(shown("drawn")).isBetween(1.0, 4000.0);
    assertThat(browser.count("*")).isLessThan(400);
  }

  private Path page() {
    return directory.resolve("trace.html");
  }

  private static String step() throws IOException {
    browser.press("ArrowRight");
    return browser.text("#inspector");
  }

  private static double shown(String what) throws IOException {
    return browser.property("#timeline", "dataset." + what).getAsDouble();
  }

  private void open(List<Span> spans, Mark... marks) throws IOException {
    Recording recording = new Recording(spans, 100 * MILLISECOND, 0, 10);
    new TraceFile(page()).write(new Contents(recording, List.of(marks), true, Site::function));
    browser.open(page());
  }

  /** One that was scheduled, and due, before any began. */
  private static Span span(
      long id, SpanKind kind, String name, long startMillis, long endMillis, Site site) {
    Span.Place place =
        new Span.Place(Span.NONE, 0, 1, kind == SpanKind.IO ? Phase.POLL : Phase.TIMERS);
    Origin origin =
        new Origin(
            site == null ? Origin.Link.ON_BEHALF : Origin.Link.DIRECT, Span.NONE, 0, 0, site);
    return new Span(
        id, kind, name, place, startMillis * MILLISECOND, endMillis * MILLISECOND, 0, origin);
  }
}
