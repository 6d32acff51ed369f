package dev.gyre.trace.timeline;

import dev.gyre.loop.observe.CallbackKind;
import java.util.Locale;

/** What a span stands for. */
enum SpanKind {
  ITERATION("Iteration"),
  PHASE("Phase"),
  WAIT("Poll wait"),
  /** Work on a pool thread. Its completion on the loop is {@link #POOL}. */
  JOB("Pool job"),
  MAIN("Main script"),
  TIMER("Timer"),
  IMMEDIATE("Immediate"),
  IO("I/O"),
  POOL("Pool result"),
  PENDING("Deferred callback"),
  HANDLE("Phase handle"),
  CLOSE("Close callback"),
  POSTED("Posted task"),
  DELIVERY("Delivery"),
  TICK("Tick"),
  PROMISE("Promise job"),
  /** All of a guest's promise jobs in one go. */
  DRAIN("Promise jobs");

  /** The name of a span that has no particulars. */
  final String title;

  SpanKind(String title) {
    this.title = title;
  }

  static SpanKind of(CallbackKind kind) {
    return switch (kind) {
      case MAIN -> MAIN;
      case TIMER -> TIMER;
      case IMMEDIATE -> IMMEDIATE;
      case IO -> IO;
      case POOL -> POOL;
      case PENDING -> PENDING;
      case PHASE_HANDLE -> HANDLE;
      case CLOSE -> CLOSE;
      case POSTED -> POSTED;
      case DELIVERY -> DELIVERY;
      case TICK -> TICK;
      case PROMISE_JOB -> PROMISE;
      case GUEST_JOBS -> DRAIN;
    };
  }

  boolean isCallback() {
    return this != ITERATION && this != PHASE && this != WAIT && this != JOB;
  }

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
