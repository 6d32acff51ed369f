package dev.gyre.trace;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Percentage;
import jdk.jfr.Period;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;

/** A {@link LoopSnapshot} as Flight Recorder shows it. */
@Name("dev.gyre.LoopStatistics")
@Label("Event Loop Statistics")
@Description("Since the loop's metrics were attached or reset")
@Category("Gyre")
@Period("1 s")
@StackTrace(false)
final class StatisticsEvent extends Event {
  @Label("Loop")
  String loop = "";

  @Label("Utilization")
  @Percentage
  double utilization;

  @Label("Iterations")
  long iterations;

  @Label("Iteration, 99th Percentile")
  @Timespan
  long iterationP99;

  @Label("Longest Iteration")
  @Timespan
  long iterationMax;

  @Label("Loop Delay, 99th Percentile")
  @Timespan
  long delayP99;

  @Label("Open Handles")
  int openHandles;

  @Label("Pool Queue Depth")
  int poolQueueDepth;

  /** Returns what ends the events. Waits for the recorder, whose start is too slow to cause. */
  static Runnable emitFor(LoopMetrics metrics, String loop) {
    Runnable emit = () -> of(metrics.snapshot(), loop).commit();
    FlightRecorderListener whenStarted =
        new FlightRecorderListener() {
          @Override
          public void recorderInitialized(FlightRecorder recorder) {
            FlightRecorder.addPeriodicEvent(StatisticsEvent.class, emit);
          }
        };
    FlightRecorder.addListener(whenStarted);
    return () -> {
      FlightRecorder.removeListener(whenStarted);
      if (FlightRecorder.isInitialized()) {
        FlightRecorder.removePeriodicEvent(emit);
      }
    };
  }

  private static StatisticsEvent of(LoopSnapshot now, String loop) {
    StatisticsEvent event = new StatisticsEvent();
    event.loop = loop;
    event.utilization = now.utilization();
    event.iterations = now.iterationTime().count();
    event.iterationP99 = now.iterationTime().percentile(99).toNanos();
    event.iterationMax = now.iterationTime().max().toNanos();
    event.delayP99 = now.loopDelay().percentile(99).toNanos();
    event.openHandles = now.openHandles();
    event.poolQueueDepth = now.poolQueueDepth();
    return event;
  }
}
