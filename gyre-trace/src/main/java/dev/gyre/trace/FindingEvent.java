package dev.gyre.trace;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;

/** A {@link Finding} as Flight Recorder shows it. */
@Name("dev.gyre.Finding")
@Label("Event Loop Finding")
@Description("The watchdog found the loop blocked or its pool starved")
@Category("Gyre")
@StackTrace(false)
final class FindingEvent extends Event {
  @Label("Kind")
  String kind = "";

  @Label("Lasted So Far")
  @Timespan
  long lasted;

  @Label("Source Line")
  String source = "";

  @Label("Report")
  String report = "";

  static void emit(Finding finding) {
    FindingEvent event = new FindingEvent();
    event.kind = finding.kind().name();
    event.lasted = finding.duration().toNanos();
    event.source = finding.source().map(SourceLine::toString).orElse("");
    event.report = finding.toString();
    event.commit();
  }
}
