package dev.gyre.node.url;

import static dev.gyre.node.url.InvalidUrlException.check;

import dev.gyre.node.engine.DomainNames;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Parses a URL's host into the one way that it is written. */
public final class Hosts {
  private static final Pattern NOT_IN_HOST =
      Pattern.compile("[\\x00\\t\\n\\r #/:<>?@\\[\\\\\\]^|]");
  private static final Pattern NOT_IN_DOMAIN = Pattern.compile("[\\x00-\\x1F%\\x7F]");
  private static final Pattern ENDS_IN_NUMBER =
      Pattern.compile("(^|\\.)(\\d+|0x\\p{XDigit}*)\\.?\\z");
  private static final Pattern NUMBER = Pattern.compile("0x(\\p{XDigit}*)|0([0-7]*)|([1-9]\\d*)");
  private static final Pattern IPV4_IN_IPV6 =
      Pattern.compile("(.*:)((?:(?:0|[1-9]\\d{0,2})\\.){3}(?:0|[1-9]\\d{0,2}))");
  private static final Pattern IPV6_PIECE = Pattern.compile("\\p{XDigit}{1,4}");

  private Hosts() {}

  /** The host of a special URL, such as http's, is a domain or an address. Others are opaque. */
  public static String parse(String text, boolean special) {
    if (text.startsWith("[")) {
      check(text.endsWith("]"));
      return "[" + ipv6(text.substring(1, text.length() - 1)) + "]";
    }
    if (!special) {
      check(!NOT_IN_HOST.matcher(text).find());
      return PercentEncoding.CONTROLS.encode(text);
    }
    if (isOrdinary(text)) {
      return text;
    }
    String domain = toAscii(PercentEncoding.decode(text));
    check(
        !domain.isEmpty()
            && !NOT_IN_HOST.matcher(domain).find()
            && !NOT_IN_DOMAIN.matcher(domain).find());
    return ENDS_IN_NUMBER.matcher(domain).find() ? ipv4(domain) : domain;
  }

  /** In lower-case ASCII, and with a last label that starts with a letter, as most names are. */
  private static boolean isOrdinary(String name) {
    for (int at = 0; at < name.length(); at++) {
      char c = name.charAt(at);
      if (!((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '.' || c == '-')) {
        return false;
      }
    }
    int lastLabel = name.lastIndexOf('.') + 1;
    return lastLabel < name.length() && name.charAt(lastLabel) >= 'a' && !name.contains("xn--");
  }

  /** Most names need none of Unicode's tables, which are slow to load. */
  private static String toAscii(String domain) {
    String lowerCase = domain.toLowerCase(Locale.ROOT);
    boolean isPlain = domain.chars().allMatch(c -> c < 0x80) && !lowerCase.contains("xn--");
    return isPlain ? lowerCase : DomainNames.toAscii(domain).orElseThrow(InvalidUrlException::new);
  }

  private static String ipv4(String text) {
    String[] parts =
        (text.endsWith(".") ? text.substring(0, text.length() - 1) : text).split("\\.", -1);
    check(parts.length <= 4);
    long address = 0;
    for (int i = 0; i < parts.length; i++) {
      // The last number fills all the bytes that are left.
      int bits = i == parts.length - 1 ? 8 * (4 - i) : 8;
      BigInteger number = number(parts[i]);
      check(number.bitLength() <= bits);
      address = address << bits | number.longValue();
    }
    return (address >> 24)
        + "."
        + (address >> 16 & 255)
        + "."
        + (address >> 8 & 255)
        + "."
        + (address & 255);
  }

  private static BigInteger number(String text) {
    Matcher digits = NUMBER.matcher(text);
    check(digits.matches());
    int group = digits.group(1) != null ? 1 : digits.group(2) != null ? 2 : 3;
    return new BigInteger("0" + digits.group(group), group == 1 ? 16 : group == 2 ? 8 : 10);
  }

  private static String ipv6(String text) {
    String[] halves = withoutIpv4(text).split("::", -1);
    check(halves.length <= 2);
    List<Integer> pieces = pieces(halves[0]);
    if (halves.length == 2) {
      List<Integer> tail = pieces(halves[1]);
      check(pieces.size() + tail.size() < 8);
      pieces.addAll(Collections.nCopies(8 - pieces.size() - tail.size(), 0));
      pieces.addAll(tail);
    }
    check(pieces.size() == 8);
    for (int zeros = 8; zeros >= 2; zeros--) {
      int start = Collections.indexOfSubList(pieces, Collections.nCopies(zeros, 0));
      if (start >= 0) {
        return joined(pieces.subList(0, start)) + "::" + joined(pieces.subList(start + zeros, 8));
      }
    }
    return joined(pieces);
  }

  private static String withoutIpv4(String text) {
    Matcher mixed = IPV4_IN_IPV6.matcher(text);
    if (!mixed.matches()) {
      return text;
    }
    int[] bytes =
        Arrays.stream(mixed.group(2).split("\\.", -1)).mapToInt(Integer::parseInt).toArray();
    check(Arrays.stream(bytes).allMatch(b -> b < 256));
    return mixed.group(1) + joined(List.of(bytes[0] << 8 | bytes[1], bytes[2] << 8 | bytes[3]));
  }

  private static List<Integer> pieces(String text) {
    List<Integer> pieces = new ArrayList<>();
    for (String piece : text.isEmpty() ? new String[0] : text.split(":", -1)) {
      check(IPV6_PIECE.matcher(piece).matches());
      pieces.add(Integer.parseInt(piece, 16));
    }
    return pieces;
  }

  private static String joined(List<Integer> pieces) {
    return pieces.stream().map(Integer::toHexString).collect(Collectors.joining(":"));
  }
}
