package dev.gyre.node.remote;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads one message, as {@link Encoder} wrote it. */
@SuppressWarnings("EnumOrdinal") // Both ends run the same jar.
final class Decoder {
  private static final List<Tag> TAGS = List.of(Tag.values());
  private static final List<Topic> TOPICS = List.of(Topic.values());

  private final ByteBuffer in;
  private final Function<Reference, Object> references;
  private final List<Form> forms = new ArrayList<>();

  private Decoder(ByteBuffer in, Function<Reference, Object> references) {
    this.in = in;
    this.references = references;
  }

  static Message decode(ByteBuffer in, Function<Reference, Object> references) {
    return new Message(TOPICS.get(in.get()), in.getLong(), new Decoder(in, references).items());
  }

  private @Nullable Object value() {
    return switch (TAGS.get(in.get())) {
      case NULL -> null;
      case UNDEFINED -> Undefined.VALUE;
      case TRUE -> true;
      case FALSE -> false;
      case INTEGER -> in.getInt();
      case LONG -> in.getLong();
      case DOUBLE -> in.getDouble();
      case BIG_INTEGER -> new BigInteger(bytes());
      case LATIN_1 -> new String(bytes(), ISO_8859_1);
      case UTF_16 -> wideText();
      case BYTES -> bytes();
      case INSTANT -> Instant.ofEpochMilli(in.getLong());
      case LIST -> items();
      case MAP -> map(items());
      case MEMBERS -> new Members(items());
      case ENTRIES -> new Entries(items());
      case MISFIT -> new Misfit(next(String.class));
      case FORM -> form();
      case SAME_FORM -> forms.get(in.getInt());
      case THROWN ->
          new Thrown(
              (String) value(),
              next(String.class),
              (String) value(),
              (String) value(),
              next(Entries.class),
              value());
      case CALL_FAILURE ->
          new CallFailure(
              CallFailure.Kind.values()[next(Integer.class)], next(String.class), (Thrown) value());
      case JAVA_FAILURE -> new JavaFailure(next(String.class), next(JavaFailure.Token.class));
      case REFERENCE ->
          references.apply(
              new Reference(
                  Reference.Kind.values()[next(Integer.class)], next(Long.class), value()));
    };
  }

  private <T> T next(Class<T> type) {
    return type.cast(requireNonNull(value()));
  }

  private byte[] bytes() {
    byte[] bytes = new byte[in.getInt()];
    in.get(bytes);
    return bytes;
  }

  private String wideText() {
    int length = in.getInt();
    String text = in.asCharBuffer().limit(length).toString();
    in.position(in.position() + 2 * length);
    return text;
  }

  private List<@Nullable Object> items() {
    int count = in.getInt();
    List<@Nullable Object> items = new ArrayList<>(count);
    while (items.size() < count) {
      items.add(value());
    }
    return items;
  }

  private static Map<@Nullable Object, @Nullable Object> map(List<@Nullable Object> flat) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < flat.size(); i += 2) {
      map.put(flat.get(i), flat.get(i + 1));
    }
    return map;
  }

  private Form form() {
    Form form =
        new Form(Form.Kind.values()[next(Integer.class)], next(String.class), Message.as(value()));
    forms.add(form);
    items().forEach(part -> form.parts.add((Form) requireNonNull(part)));
    return form;
  }
}
