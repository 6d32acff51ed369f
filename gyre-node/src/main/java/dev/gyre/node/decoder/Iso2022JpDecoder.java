package dev.gyre.node.decoder;

import dev.gyre.node.engine.IcuDecoder;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** ISO-2022-JP with Node's results. The decoder of the engine's ICU fails on any kanji. */
final class Iso2022JpDecoder implements StreamingDecoder {
  private enum Mode {
    ASCII,
    ROMAN,
    KATAKANA,
    KANJI
  }

  private static final char ESCAPE = 0x1B;
  private static final char INVALID = '\ufffd';
  private static final Map<String, Mode> MODES =
      Map.of(
          "(B", Mode.ASCII,
          "(J", Mode.ROMAN,
          "(H", Mode.ROMAN,
          "(I", Mode.KATAKANA,
          "$@", Mode.KANJI,
          "$B", Mode.KANJI,
          "&@", Mode.KANJI);

  /** The escapes of all of ISO 2022. One for another language is one fault, however long. */
  private static final Pattern ESCAPES =
      Pattern.compile(
          "O|\\([@-KR]|\\.[AF]|&@|%(B|/[@AC-F])"
              + "|\\$([@AB]|\\([@-EG-M]|\\)[ACEG]|\\*H|\\+[I-M])");

  private final boolean fatal;
  private final IcuDecoder shiftJis = new IcuDecoder("shift_jis", false);

  /** An unfinished escape, or the first byte of a kanji. */
  private final StringBuilder held = new StringBuilder();

  private Mode mode = Mode.ASCII;
  private boolean followsEscape;

  Iso2022JpDecoder(boolean fatal) {
    this.fatal = fatal;
  }

  @Override
  public Optional<String> decode(ByteBuffer bytes, boolean isLast) {
    StringBuilder text = new StringBuilder();
    boolean failed = false;
    while (bytes.hasRemaining() && !failed) {
      int start = text.length();
      take((char) (bytes.get() & 0xFF), text);
      failed = fatal && text.length() > start && text.charAt(start) == INVALID;
    }
    if (isLast && !held.isEmpty()) {
      text.append(INVALID);
      failed = fatal;
    }
    if (isLast || failed) {
      held.setLength(0);
    }
    if (isLast) {
      mode = Mode.ASCII;
      followsEscape = false;
    }
    return failed ? Optional.empty() : Optional.of(text.toString());
  }

  private void take(char code, StringBuilder text) {
    if (held.isEmpty() ? code == ESCAPE : held.charAt(0) == ESCAPE) {
      held.append(code);
      escape(text);
    } else if (!held.isEmpty()) {
      kanji(code, text);
    } else {
      followsEscape = false;
      if ((code == '\r' || code == '\n') && mode != Mode.ROMAN) {
        mode = Mode.ASCII;
      }
      if (mode == Mode.KANJI && !isShift(code)) {
        held.append(code);
      } else {
        text.append(code >= 0x80 || isShift(code) ? INVALID : single(code));
      }
    }
  }

  private char single(char code) {
    return switch (mode) {
      case ROMAN -> code == '\\' ? '\u00a5' : code == '~' ? '\u203e' : code;
      case KATAKANA -> code >= 0x21 && code <= 0x5F ? (char) (code - 0x21 + 0xFF61) : INVALID;
      case ASCII, KANJI -> code;
    };
  }

  private void escape(StringBuilder text) {
    String name = held.substring(1);
    Matcher known = ESCAPES.matcher(name);
    boolean isWhole = known.matches();
    if (!isWhole && known.hitEnd()) {
      return;
    }
    held.setLength(0);
    Mode chosen = MODES.get(name);
    // A mode in which nothing was written is a fault: it could hide text from a filter.
    if (chosen == null || followsEscape) {
      text.append(INVALID);
    }
    mode = chosen == null ? mode : chosen;
    followsEscape = chosen != null;
    for (int at = 0; !isWhole && !fatal && at < name.length(); at++) {
      take(name.charAt(at), text);
    }
  }

  private void kanji(char cell, StringBuilder text) {
    char row = held.charAt(0);
    held.setLength(0);
    if (!isGraphic(row) || !isGraphic(cell)) {
      text.append(INVALID);
      if (!fatal && (isGraphic(cell) || isShift(cell) || cell == ESCAPE)) {
        take(cell, text);
      }
      return;
    }
    // Shift_JIS has the same characters, two rows under each first byte.
    int index = (row - 0x21) * 94 + cell - 0x21;
    int lead = index / 188;
    int trail = index % 188;
    byte[] pair = {
      (byte) (lead + (lead < 0x1F ? 0x81 : 0xC1)), (byte) (trail + (trail < 0x3F ? 0x40 : 0x41))
    };
    text.append(shiftJis.decode(ByteBuffer.wrap(pair), true).orElseThrow().charAt(0));
  }

  private static boolean isGraphic(char code) {
    return code >= 0x21 && code <= 0x7E;
  }

  private static boolean isShift(char code) {
    return code == 0x0E || code == 0x0F;
  }
}
