package dev.gyre.http.h2;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The fields that one direction of a connection can name by a number, which counts from 1. */
final class FieldTable {
  static final int DEFAULT_CAPACITY = 4096;

  /** RFC 7541, appendix A. */
  private static final List<Field> STATIC =
      Arrays.stream(
              """
              :authority;:method=GET;:method=POST;:path=/;:path=/index.html;:scheme=http;\
              :scheme=https;:status=200;:status=204;:status=206;:status=304;:status=400;\
              :status=404;:status=500;accept-charset;accept-encoding=gzip, deflate;\
              accept-language;accept-ranges;accept;access-control-allow-origin;age;allow;\
              authorization;cache-control;content-disposition;content-encoding;content-language;\
              content-length;content-location;content-range;content-type;cookie;date;etag;expect;\
              expires;from;host;if-match;if-modified-since;if-none-match;if-range;\
              if-unmodified-since;last-modified;link;location;max-forwards;proxy-authenticate;\
              proxy-authorization;range;referer;refresh;retry-after;server;set-cookie;\
              strict-transport-security;transfer-encoding;user-agent;vary;via;www-authenticate\
              """
                  .split(";", -1))
          .map(entry -> entry.split("=", -1))
          .map(parts -> new Field(parts[0], parts.length > 1 ? parts[1] : ""))
          .toList();

  private static final Map<String, Integer> FIRST_STATIC_BY_NAME = new HashMap<>();

  static {
    for (int index = STATIC.size(); index > 0; index--) {
      FIRST_STATIC_BY_NAME.put(STATIC.get(index - 1).name(), index);
    }
  }

  /**
   * The oldest first. There are 128 at most by default, so neither searching nor shifting them is
   * slow.
   */
  private final List<Field> dynamic = new ArrayList<>();

  private int capacity = DEFAULT_CAPACITY;
  private int size;

  Field get(int index) {
    if (index < 1 || index > STATIC.size() + dynamic.size()) {
      throw Violation.compression("No header has the index " + index);
    }
    return index <= STATIC.size()
        ? STATIC.get(index - 1)
        : dynamic.get(dynamic.size() + STATIC.size() - index);
  }

  /** The index of this field; or else the negated index of one with its name; or else 0. */
  int find(Field field) {
    int named = 0;
    for (int place = dynamic.size() - 1; place >= 0; place--) {
      Field entry = dynamic.get(place);
      if (entry.name().equals(field.name())) {
        named = dynamic.size() + STATIC.size() - place;
        if (entry.value().equals(field.value())) {
          return named;
        }
      }
    }
    Integer first = FIRST_STATIC_BY_NAME.get(field.name());
    if (first == null) {
      return -named;
    }
    for (int index = first; index <= STATIC.size(); index++) {
      Field entry = STATIC.get(index - 1);
      if (!entry.name().equals(field.name())) {
        break;
      }
      if (entry.value().equals(field.value())) {
        return index;
      }
    }
    return -first;
  }

  void add(Field field) {
    dynamic.add(field);
    size += field.size();
    resize(capacity);
  }

  int size() {
    return size;
  }

  int capacity() {
    return capacity;
  }

  void resize(int newCapacity) {
    capacity = newCapacity;
    while (size > capacity) {
      size -= dynamic.removeFirst().size();
    }
  }
}
