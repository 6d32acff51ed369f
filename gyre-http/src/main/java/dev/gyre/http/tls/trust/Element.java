package dev.gyre.http.tls.trust;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.security.cert.X509Extension;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A tag of DER and its content, for the few fields that the JDK gives only as bytes. */
record Element(int tag, ByteBuffer content) {
  /** Throws IllegalArgumentException if the bytes are not whole elements. */
  static List<Element> allIn(ByteBuffer bytes) {
    List<Element> elements = new ArrayList<>();
    try {
      for (ByteBuffer rest = bytes.slice(); rest.hasRemaining(); ) {
        int tag = Byte.toUnsignedInt(rest.get());
        int first = rest.get();
        int length = Math.max(first, 0);
        for (int more = first < 0 ? first & 0x7F : 0; more > 0; more--) {
          length = Math.multiplyExact(length, 256) | Byte.toUnsignedInt(rest.get());
        }
        elements.add(new Element(tag, rest.slice(rest.position(), length)));
        rest.position(rest.position() + length);
      }
    } catch (BufferUnderflowException | IndexOutOfBoundsException | ArithmeticException cut) {
      throw new IllegalArgumentException("An element of DER is cut short", cut);
    }
    return elements;
  }

  /** The JDK wraps an extension's value in an octet string, whose content this is. */
  static @Nullable Element extension(X509Extension holder, String oid) {
    byte[] wrapped = holder.getExtensionValue(oid);
    return wrapped == null ? null : allIn(ByteBuffer.wrap(wrapped)).getFirst();
  }

  List<Element> parts() {
    return allIn(content);
  }

  /** What stands in this element under {@code wanted}, all of it in one list. */
  List<Element> under(int wanted) {
    return parts().stream()
        .filter(part -> part.tag == wanted)
        .flatMap(part -> part.parts().stream())
        .toList();
  }

  boolean has(int wanted) {
    return parts().stream().anyMatch(part -> part.tag == wanted);
  }

  byte[] bytes() {
    byte[] bytes = new byte[content.remaining()];
    content.get(0, bytes);
    return bytes;
  }
}
