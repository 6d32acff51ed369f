package dev.gyre.node.engine.text;

import dev.gyre.node.locale.Zone;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Date;
import java.util.Locale;
import org.graalvm.shadowed.com.ibm.icu.util.GregorianCalendar;
import org.graalvm.shadowed.com.ibm.icu.util.TimeZone;

/**
 * A zone for ICU's formats that has the JDK's rules. Those of the engine's ICU are older, and are
 * not updated with the JDK.
 */
@SuppressWarnings("serial") // It is never serialized.
final class IcuZone extends TimeZone {
  private static final long serialVersionUID = 1;
  private static final long DAY = 86_400_000;

  private final Zone zone;

  IcuZone(Zone zone) {
    this.zone = zone;
    setID(zone.id());
  }

  /** The long name that the zone has today. */
  static String nameOf(Zone zone, boolean isSummer, Locale locale) {
    return new IcuZone(zone).getDisplayName(isSummer, LONG, locale);
  }

  @Override
  public void getOffset(long time, boolean isLocal, int[] offsets) {
    long instant = isLocal ? time - zone.offsetAtLocal(time) : time;
    offsets[1] = (int) zone.rules().getDaylightSavings(Instant.ofEpochMilli(instant)).toMillis();
    offsets[0] = zone.offsetAt(instant) - offsets[1];
  }

  @Override
  public int getOffset(int era, int year, int month, int day, int weekday, int milliseconds) {
    LocalDate date = LocalDate.of(era == GregorianCalendar.BC ? 1 - year : year, month + 1, day);
    return zone.offsetAt(date.toEpochDay() * DAY + milliseconds - getRawOffset());
  }

  @Override
  public int getRawOffset() {
    return zone.rules().getStandardOffset(Instant.now()).getTotalSeconds() * 1000;
  }

  @Override
  public void setRawOffset(int offset) {
    throw new UnsupportedOperationException("A zone's rules cannot be changed");
  }

  @Override
  public boolean useDaylightTime() {
    return zone.rules().nextTransition(Instant.now()) != null;
  }

  @Override
  public boolean inDaylightTime(Date date) {
    return zone.rules().isDaylightSavings(date.toInstant());
  }
}
