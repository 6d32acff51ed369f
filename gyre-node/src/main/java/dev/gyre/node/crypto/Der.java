package dev.gyre.node.crypto;

import dev.gyre.node.engine.JsError;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One element of ASN.1's DER: as much of that as key formats need, for which the JDK has no API.
 */
final class Der {
  static final int INTEGER = 0x02;
  static final int BIT_STRING = 0x03;
  static final int OCTET_STRING = 0x04;
  static final int NULL = 0x05;
  static final int OID = 0x06;
  static final int SEQUENCE = 0x30;
  static final int FIRST_OPTIONAL = 0xA0;

  final int tag;
  final byte[] content;

  Der(int tag, byte[] content) {
    this.tag = tag;
    this.content = content;
  }

  static Der parse(byte[] bytes) {
    return new Der(SEQUENCE, bytes).get(0);
  }

  static Der nest(int tag, Der... parts) {
    return new Der(tag, join(Arrays.stream(parts).map(Der::encoded).toArray(byte[][]::new)));
  }

  static Der sequence(Der... parts) {
    return nest(SEQUENCE, parts);
  }

  static Der integer(long value) {
    return new Der(INTEGER, BigInteger.valueOf(value).toByteArray());
  }

  static Der bits(byte[] bytes) {
    return new Der(BIT_STRING, join(new byte[1], bytes));
  }

  static Der oid(String dotted) {
    long[] arcs = Arrays.stream(dotted.split("\\.", -1)).mapToLong(Long::parseLong).toArray();
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    for (int i = 1; i < arcs.length; i++) {
      long arc = i == 1 ? 40 * arcs[0] + arcs[1] : arcs[i];
      for (int shift = (63 - Long.numberOfLeadingZeros(arc | 1)) / 7 * 7; shift >= 0; shift -= 7) {
        content.write((int) (arc >> shift & 0x7F) | (shift > 0 ? 0x80 : 0));
      }
    }
    return new Der(OID, content.toByteArray());
  }

  static byte[] join(byte[]... parts) {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(joined::writeBytes);
    return joined.toByteArray();
  }

  static JsError malformed() {
    return JsError.error("ERR_OSSL_UNSUPPORTED", "error:1E08010C:DECODER routines::unsupported");
  }

  boolean isOid(String dotted) {
    return !dotted.isEmpty() && tag == OID && Arrays.equals(content, oid(dotted).content);
  }

  /** Of an object identifier. */
  String dotted() {
    StringBuilder text = new StringBuilder();
    long arc = 0;
    for (byte part : content) {
      arc = arc << 7 | (part & 0x7F);
      if (part >= 0) {
        long top = Math.min(arc / 40, 2);
        text.append(text.isEmpty() ? top + "." + (arc - 40 * top) : "." + arc);
        arc = 0;
      }
    }
    return text.toString();
  }

  /** Of a bit string. */
  byte[] bytes() {
    return Arrays.copyOfRange(content, Math.min(1, content.length), content.length);
  }

  Der get(int index) {
    List<Der> parts = parts();
    if (index >= parts.size()) {
      throw malformed();
    }
    return parts.get(index);
  }

  List<Der> parts() {
    List<Der> parts = new ArrayList<>();
    for (int at = 0; at < content.length; ) {
      int partTag = byteAt(at++);
      long length = byteAt(at++);
      if (length >= 0x80) {
        int end = at + (int) Math.min(length - 0x80, Integer.BYTES);
        for (length = 0; at < end; at++) {
          length = length << 8 | byteAt(at);
        }
      }
      if (length > content.length - at) {
        throw malformed();
      }
      parts.add(new Der(partTag, Arrays.copyOfRange(content, at, at + (int) length)));
      at += (int) length;
    }
    return parts;
  }

  byte[] encoded() {
    if (content.length < 0x80) {
      return join(new byte[] {(byte) tag, (byte) content.length}, content);
    }
    byte[] length = Numbers.unsigned(BigInteger.valueOf(content.length), 0);
    return join(new byte[] {(byte) tag, (byte) (0x80 + length.length)}, length, content);
  }

  private int byteAt(int at) {
    if (at >= content.length) {
      throw malformed();
    }
    return content[at] & 0xFF;
  }
}
