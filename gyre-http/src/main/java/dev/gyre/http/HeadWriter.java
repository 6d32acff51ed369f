package dev.gyre.http;

import static dev.gyre.http.wire.KnownField.CONNECTION;
import static dev.gyre.http.wire.KnownField.DATE;
import static dev.gyre.http.wire.KnownField.KEEP_ALIVE;

import dev.gyre.http.h2.Field;
import dev.gyre.http.h2.Messages;
import dev.gyre.http.wire.Fields;
import dev.gyre.http.wire.HttpDate;
import dev.gyre.http.wire.Output;
import dev.gyre.http.wire.Status;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.door.LoopDoor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Writes the heads of one server's responses, with the lines that all share encoded once. */
final class HeadWriter {
  /** What becomes of the connection after a response. */
  enum Then {
    KEEP_ALIVE,
    CLOSE,
    HAND_OVER
  }

  private static final byte[] CLOSE = Output.encode("Connection: close\r\n");
  private static final byte[] STAY = Output.encode("Connection: keep-alive\r\n");

  private final EventLoop loop;
  private byte[] keepAliveLine = {};
  private byte[] dateLine = {};
  private Field dateField = new Field("date", "");

  private int lastStatus;
  private Fields lastFields = Fields.NONE;
  private final Output lastStart = new Output(256);

  private int lastListedStatus;
  private Fields lastListedFields = Fields.NONE;
  private final List<Field> lastList = new ArrayList<>();

  /** How most heads end, after the length: Date, Connection, Keep-Alive and the empty line. */
  private byte[] usualEnd = {};

  private long dateSecond = Long.MIN_VALUE;
  private Duration dateCheckedAt = Duration.ofNanos(-1);

  HeadWriter(EventLoop loop) {
    this.loop = loop;
  }

  void advertise(Duration keepAlive) {
    keepAliveLine = Output.encode("Keep-Alive: timeout=" + keepAlive.toSeconds() + "\r\n");
    encodeUsualEnd();
  }

  void write(int status, Fields given, long framing, Then then, Output out) {
    if (then == Then.KEEP_ALIVE && framing >= 0 && !given.hasKnownField()) {
      writeUsualStart(status, given, out);
      out.putDecimal(framing).put(usualEnd);
      return;
    }
    Status.writeLine(status, out);
    Fields fields = then == Then.CLOSE ? given.without(CONNECTION).without(KEEP_ALIVE) : given;
    Framing.writeFields(fields, framing, out);
    writeEnd(fields, then, out);
  }

  /** The same head for HTTP/2. */
  List<Field> fieldsOf(int status, Fields given, long framing) {
    if (status != lastListedStatus || given != lastListedFields) {
      lastListedStatus = status;
      lastListedFields = given;
      lastList.clear();
      lastList.add(new Field(":status", Integer.toString(status)));
      Messages.append(given, lastList);
    }
    List<Field> fields = new ArrayList<>(lastList.size() + 2);
    fields.addAll(lastList);
    if (framing >= 0) {
      fields.add(new Field("content-length", Long.toString(framing)));
    }
    if (!given.has(DATE)) {
      fields.add(dateField);
    }
    return fields;
  }

  /** Up to the length's digits. Responses in a row often share their immutable fields. */
  private void writeUsualStart(int status, Fields given, Output out) {
    if (status != lastStatus || given != lastFields) {
      lastStatus = status;
      lastFields = given;
      lastStart.clear();
      Status.writeLine(status, lastStart);
      given.writeTo(lastStart);
      lastStart.put(Framing.LENGTH);
    }
    out.put(lastStart);
  }

  private void writeEnd(Fields fields, Then then, Output out) {
    if (!fields.has(DATE)) {
      out.put(dateLine);
    }
    if (then == Then.CLOSE) {
      out.put(CLOSE);
    }
    if (then == Then.KEEP_ALIVE && !fields.has(CONNECTION)) {
      out.put(STAY);
    }
    if (then == Then.KEEP_ALIVE && !fields.has(KEEP_ALIVE)) {
      out.put(keepAliveLine);
    }
    out.endLine();
  }

  /**
   * Before each batch of responses. The wall clock is read at most once in an iteration of the
   * loop.
   */
  void updateDate() {
    if (loop.now().equals(dateCheckedAt)) {
      return;
    }
    dateCheckedAt = loop.now();
    long second = Math.floorDiv(LoopDoor.forHandles(loop).backend().epochMillis(), 1000);
    if (second != dateSecond) {
      dateSecond = second;
      dateField = new Field("date", HttpDate.of(second));
      dateLine = Output.encode("Date: " + dateField.value() + "\r\n");
      encodeUsualEnd();
    }
  }

  private void encodeUsualEnd() {
    Output end = new Output(128).endLine();
    writeEnd(Fields.NONE, Then.KEEP_ALIVE, end);
    usualEnd = end.toArray();
  }
}
