package dev.gyre.node.locale;

import dev.gyre.node.locale.DateTokens.Kind;
import dev.gyre.node.locale.DateTokens.Token;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/**
 * Date.parse with V8's results. The text is read in ISO's format for as long as it fits. In the
 * rest, a number belongs to the time, the offset or the day by the signs around it.
 */
public final class DateParser {
  private static final int NONE = -1;
  private static final int MAX_YEAR = 1_000_000;

  /** The greatest hour, minute, second and millisecond. */
  private static final int[] CLOCK_LIMITS = {23, 59, 59, 999};

  private final DateTokens tokens;
  private final List<Integer> day = new ArrayList<>();
  private final List<Integer> clock = new ArrayList<>();
  private int namedMonth = NONE;
  private int halfOfDay = NONE;
  private int offsetSign;
  private int offsetHours = NONE;
  private int offsetMinutes = NONE;
  private boolean isIso;
  private boolean hasNumber;

  private DateParser(String text) {
    tokens = new DateTokens(text);
  }

  /** Milliseconds since 1970, which can be outside of a Date's range, or NaN. */
  public static double parse(String text, Region region) {
    DateParser parser = new DateParser(text);
    return parser.read() ? parser.time(region) : Double.NaN;
  }

  private boolean read() {
    Token token = isoDay();
    if (token.kind() == Kind.TIME_MARK && isIso) {
      return isoClock() && isoOffset() && tokens.peek().kind() == Kind.END;
    } else if (token.kind() == Kind.END && isIso) {
      setOffset(0);
      return true;
    }
    isIso = false;
    hasNumber = !day.isEmpty();
    for (; token.kind() != Kind.END; token = tokens.next()) {
      if (!loose(token)) {
        return false;
      }
    }
    return true;
  }

  /** Returns the first token that is no part of it. */
  private Token isoDay() {
    Token first = tokens.next();
    if (first.isPlusOrMinus() && tokens.peek().isNumber(6, 0, MAX_YEAR)) {
      int year = tokens.next().value();
      if (year == 0 && first.is('-')) {
        return first;
      }
      day.add(first.is('-') ? -year : year);
    } else if (first.isNumber(4, 0, MAX_YEAR)) {
      day.add(first.value());
    } else {
      return first;
    }
    while (day.size() < 3 && tokens.skip('-')) {
      if (!tokens.peek().isNumber(2, 1, day.size() == 1 ? 12 : 31)) {
        return tokens.next();
      }
      day.add(tokens.next().value());
    }
    isIso = true;
    return tokens.next();
  }

  private boolean isoClock() {
    do {
      if (!tokens.peek().isNumber(2, 0, clock.isEmpty() ? 24 : 59)) {
        return false;
      }
      clock.add(tokens.next().value());
    } while (clock.size() < 3 && tokens.skip(':'));
    if (clock.size() == 3 && tokens.skip('.')) {
      Token fraction = tokens.next();
      clock.add(milliseconds(fraction));
      return fraction.kind() == Kind.NUMBER && (clock.getFirst() < 24 || fraction.value() == 0);
    }
    return clock.size() >= 2;
  }

  private boolean isoOffset() {
    if (tokens.peek().isZulu()) {
      setOffset(tokens.next().value());
    } else if (tokens.peek().isPlusOrMinus()) {
      offsetSign = tokens.next().is('-') ? -1 : 1;
      Token first = tokens.next();
      if (first.isNumber(4, 0, 2359)) {
        offsetHours = first.value() / 100;
        offsetMinutes = first.value() % 100;
        return offsetMinutes < 60;
      }
      if (!first.isNumber(2, 0, 23) || !tokens.skip(':') || !tokens.peek().isNumber(2, 0, 59)) {
        return false;
      }
      offsetHours = first.value();
      offsetMinutes = tokens.next().value();
    }
    return true;
  }

  private boolean loose(Token token) {
    return switch (token.kind()) {
      case NUMBER -> number(token.value());
      case MONTH, ZONE, HALF_OF_DAY, TIME_MARK, OTHER_WORD -> word(token);
      case SIGN -> sign(token);
      case SPACE, IGNORED, END -> true;
    };
  }

  private boolean number(int number) {
    hasNumber = true;
    if (tokens.skip(':')) {
      boolean lacksMinutes = tokens.skip(':');
      clock.add(number);
      if (lacksMinutes) {
        clock.add(0);
        return clock.size() == 2;
      }
      tokens.skip('.');
      return clock.size() <= CLOCK_LIMITS.length;
    }
    boolean fitsClock =
        !clock.isEmpty()
            && clock.size() < CLOCK_LIMITS.length
            && number <= CLOCK_LIMITS[clock.size()];
    if (tokens.skip('.') && fitsClock) {
      Token fraction = tokens.next();
      clock.add(number);
      endClock(milliseconds(fraction));
      return fraction.kind() == Kind.NUMBER;
    } else if (offsetHours != NONE && offsetMinutes == NONE && number < 60) {
      offsetMinutes = number;
      return true;
    } else if (fitsClock) {
      endClock(number);
      Token after = tokens.peek();
      return after.kind() == Kind.END
          || after.kind() == Kind.SPACE
          || after.isZulu()
          || after.isPlusOrMinus();
    }
    day.add(number);
    tokens.skip('-');
    return day.size() <= 3;
  }

  private boolean word(Token word) {
    if (word.kind() == Kind.HALF_OF_DAY && !clock.isEmpty()) {
      halfOfDay = word.value();
    } else if (word.kind() == Kind.MONTH) {
      namedMonth = word.value();
      tokens.skip('-');
    } else if (word.kind() == Kind.ZONE && hasNumber) {
      setOffset(word.value());
    } else {
      // Other words, such as a weekday, may only come first, and apart from the first number.
      return !hasNumber && tokens.peek().kind() != Kind.NUMBER;
    }
    return true;
  }

  private boolean sign(Token sign) {
    boolean followsUtc = offsetHours == 0 && offsetMinutes == 0;
    if (!sign.isPlusOrMinus() || (!followsUtc && clock.isEmpty())) {
      return !hasNumber || sign.is(':') || sign.is('.');
    }
    hasNumber = true;
    offsetSign = sign.is('-') ? -1 : 1;
    Token digits = tokens.peek().kind() == Kind.NUMBER ? tokens.next() : new Token(Kind.END, 0, 0);
    if (tokens.peek().is(':')) {
      offsetHours = digits.value();
      offsetMinutes = NONE;
      return true;
    }
    offsetHours = digits.length() <= 2 ? digits.value() : digits.value() / 100;
    offsetMinutes = digits.length() <= 2 ? 0 : digits.value() % 100;
    return digits.length() >= 1 && digits.length() <= 4;
  }

  private void setOffset(int hours) {
    offsetSign = hours < 0 ? -1 : 1;
    offsetHours = Math.abs(hours);
    offsetMinutes = 0;
  }

  private void endClock(int last) {
    for (int field = last; clock.size() < CLOCK_LIMITS.length; field = 0) {
      clock.add(field);
    }
  }

  private static int milliseconds(Token fraction) {
    int digits = Math.min(fraction.length(), DateTokens.MAX_DIGITS);
    return (int) (fraction.value() * 1000L / Math.powExact(10L, digits));
  }

  private double time(Region region) {
    double local = epochDay() * 86_400_000 + timeOfDay();
    if (offsetSign == 0) {
      return Double.isNaN(local) ? local : local - region.zone().offsetAtLocal((long) local);
    }
    long seconds = offsetHours * 3600L + Math.max(offsetMinutes, 0) * 60L;
    return seconds > Integer.MAX_VALUE ? Double.NaN : local - offsetSign * seconds * 1000.0;
  }

  private double epochDay() {
    if (day.isEmpty()) {
      return Double.NaN;
    }
    while (day.size() < 3) {
      day.add(1);
    }
    boolean startsWithYear = isIso || day.get(0) < 1 || day.get(0) > 31;
    if (namedMonth != NONE) {
      return epochDay(day.get(startsWithYear ? 0 : 1), namedMonth, day.get(startsWithYear ? 1 : 0));
    }
    return startsWithYear
        ? epochDay(day.get(0), day.get(1), day.get(2))
        : epochDay(day.get(2), day.get(0), day.get(1));
  }

  /** A day past the end of its month, up to the 31st, falls in the next. */
  private double epochDay(int year, int month, int date) {
    if (year > MAX_YEAR || month < 1 || month > 12 || date < 1 || date > 31) {
      return Double.NaN;
    }
    int century = isIso || year < 0 || year > 99 ? 0 : year < 50 ? 2000 : 1900;
    return (double) (LocalDate.of(century + year, month, 1).toEpochDay() + date - 1);
  }

  private double timeOfDay() {
    endClock(0);
    if (halfOfDay != NONE) {
      if (clock.getFirst() > 12) {
        return Double.NaN;
      }
      clock.set(0, clock.getFirst() % 12 + halfOfDay);
    }
    boolean isEndOfDay = clock.equals(List.of(24, 0, 0, 0));
    double time = 0;
    for (int field = 0; field < CLOCK_LIMITS.length; field++) {
      if (clock.get(field) > CLOCK_LIMITS[field] && !isEndOfDay) {
        return Double.NaN;
      }
      time = time * (CLOCK_LIMITS[field] + 1) + clock.get(field);
    }
    return time;
  }
}
