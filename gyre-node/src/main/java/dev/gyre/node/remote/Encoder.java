package dev.gyre.node.remote;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.node.link.CallFailure;
import dev.gyre.node.link.Entries;
import dev.gyre.node.link.Form;
import dev.gyre.node.link.JavaFailure;
import dev.gyre.node.link.Members;
import dev.gyre.node.link.Misfit;
import dev.gyre.node.link.Thrown;
import dev.gyre.node.link.Undefined;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes one message. */
@SuppressWarnings("EnumOrdinal") // Both ends run the same jar.
final class Encoder {
  static final int MAX_BYTES = 1 << 30;

  private final Function<Object, Reference> references;
  private final IdentityHashMap<Form, Integer> forms = new IdentityHashMap<>(4);
  private ByteBuffer out = ByteBuffer.allocate(256);

  private Encoder(Function<Object, Reference> references) {
    this.references = references;
  }

  /** Throws a {@link CallFailure} if it is too large. */
  static ByteBuffer encode(Message message, Function<Object, Reference> references) {
    Encoder encoder = new Encoder(references);
    encoder.out.put((byte) message.topic().ordinal()).putLong(message.id());
    encoder.items(message.parts());
    return encoder.out.flip();
  }

  private void value(@Nullable Object value) {
    switch (value) {
      case null -> tag(Tag.NULL, 0);
      case Undefined _ -> tag(Tag.UNDEFINED, 0);
      case Boolean truth -> tag(truth ? Tag.TRUE : Tag.FALSE, 0);
      case Integer whole -> tag(Tag.INTEGER, Integer.BYTES).putInt(whole);
      case Long whole -> tag(Tag.LONG, Long.BYTES).putLong(whole);
      case Double real -> tag(Tag.DOUBLE, Double.BYTES).putDouble(real);
      case BigInteger big -> bytes(Tag.BIG_INTEGER, big.toByteArray());
      case String text -> text(text);
      case byte[] bytes -> bytes(Tag.BYTES, bytes);
      case Instant at -> tag(Tag.INSTANT, Long.BYTES).putLong(at.toEpochMilli());
      case List<?> list -> tagged(Tag.LIST, list);
      case Map<?, ?> map -> tagged(Tag.MAP, flat(map));
      case Members members -> tagged(Tag.MEMBERS, members.items());
      case Entries entries -> tagged(Tag.ENTRIES, entries.flat());
      case Misfit misfit -> fields(Tag.MISFIT, misfit.complaint());
      case Form form -> form(form);
      case Thrown t ->
          fields(Tag.THROWN, t.name(), t.message(), t.code(), t.stack(), t.properties(), t.cause());
      case CallFailure f -> fields(Tag.CALL_FAILURE, f.kind.ordinal(), f.getMessage(), f.thrown);
      case JavaFailure f -> fields(Tag.JAVA_FAILURE, f.getMessage(), f.token);
      default -> {
        Reference live = references.apply(value);
        fields(Tag.REFERENCE, live.kind().ordinal(), live.id(), live.detail());
      }
    }
  }

  private void text(String text) {
    int widest = 0;
    for (int at = 0; at < text.length(); at++) {
      widest |= text.charAt(at);
    }
    if (widest <= 0xff) {
      bytes(Tag.LATIN_1, text.getBytes(ISO_8859_1));
    } else {
      tag(Tag.UTF_16, Integer.BYTES + 2L * text.length()).putInt(text.length());
      out.asCharBuffer().put(text);
      out.position(out.position() + 2 * text.length());
    }
  }

  private void form(Form form) {
    Integer earlier = forms.putIfAbsent(form, forms.size());
    if (earlier != null) {
      tag(Tag.SAME_FORM, Integer.BYTES).putInt(earlier);
    } else {
      fields(Tag.FORM, form.kind.ordinal(), form.typeName, form.names);
      items(form.parts);
    }
  }

  private static List<@Nullable Object> flat(Map<?, ?> map) {
    List<@Nullable Object> flat = new ArrayList<>();
    map.forEach(
        (key, value) -> {
          flat.add(key);
          flat.add(value);
        });
    return flat;
  }

  private void bytes(Tag tag, byte[] bytes) {
    tag(tag, Integer.BYTES + (long) bytes.length).putInt(bytes.length).put(bytes);
  }

  private void fields(Tag tag, @Nullable Object... values) {
    tag(tag, 0);
    for (Object value : values) {
      value(value);
    }
  }

  private void tagged(Tag tag, List<?> items) {
    tag(tag, 0);
    items(items);
  }

  private void items(List<?> items) {
    room(Integer.BYTES).putInt(items.size());
    items.forEach(this::value);
  }

  private ByteBuffer tag(Tag tag, long bytesToCome) {
    return room(1 + bytesToCome).put((byte) tag.ordinal());
  }

  private ByteBuffer room(long bytes) {
    if (out.remaining() < bytes) {
      long needed = out.position() + bytes;
      if (needed > MAX_BYTES) {
        throw new CallFailure(
            CallFailure.Kind.REFUSED, "A value for another process can take at most 1 GiB");
      }
      out =
          ByteBuffer.allocate(Math.clamp(2L * out.capacity(), (int) needed, MAX_BYTES))
              .put(out.flip());
    }
    return out;
  }
}
