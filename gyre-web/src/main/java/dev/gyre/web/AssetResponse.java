package dev.gyre.web;

import dev.gyre.http.Headers;
import dev.gyre.http.Response;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Answers a request for a static file, with the conditions and ranges of RFC 9110. */
final class AssetResponse {
  private static final Pattern ONE_RANGE = Pattern.compile("(?i)bytes=(\\d{0,18})-(\\d{0,18})");

  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
          .withZone(ZoneOffset.UTC);

  private final Headers request;
  private final Asset asset;
  private final String tag;

  AssetResponse(Headers request, Asset asset) {
    this.request = request;
    this.asset = asset;
    tag = "\"" + asset.version() + "\"";
  }

  Response with(String type, String cacheControl) {
    if (isChangedSinceExpected()) {
      return bodiless(Response.of(412));
    }
    if (isKnownToClient()) {
      return bodiless(
          Response.of(304).withHeaders(Headers.of("ETag", tag, "Cache-Control", cacheControl)));
    }
    Headers always =
        Headers.of(
            "Content-Type",
            type,
            "ETag",
            tag,
            "Cache-Control",
            cacheControl,
            "Accept-Ranges",
            "bytes",
            "X-Content-Type-Options",
            "nosniff");
    Response whole =
        Response.of(200)
            .withHeaders(
                asset
                    .modified()
                    .map(time -> always.plus("Last-Modified", DATE.format(time)))
                    .orElse(always));
    // A server may ignore ranges, as this one does if there are several.
    Matcher range = ONE_RANGE.matcher(request.get("Range").filter(_ -> isSameAsBegun()).orElse(""));
    return range.matches() ? part(whole, range.group(1), range.group(2)) : all(whole);
  }

  private Response part(Response whole, String from, String to) {
    long size = asset.size();
    if (from.isEmpty()
        ? to.isEmpty()
        : !to.isEmpty() && Long.parseLong(to) < Long.parseLong(from)) {
      return all(whole);
    }
    long first = from.isEmpty() ? Math.max(0, size - Long.parseLong(to)) : Long.parseLong(from);
    long last = from.isEmpty() || to.isEmpty() ? size - 1 : Math.min(size - 1, Long.parseLong(to));
    if (first > last) {
      return bodiless(Response.of(416).withHeader("Content-Range", "bytes */" + size));
    }
    return whole
        .withStatus(206)
        .plusHeader("Content-Range", "bytes " + first + "-" + last + "/" + size)
        .withBody(asset.part(first, last - first + 1));
  }

  private Response all(Response whole) {
    return whole.withBody(asset.part(0, asset.size()));
  }

  private Response bodiless(Response response) {
    asset.discard();
    return response;
  }

  private boolean isChangedSinceExpected() {
    List<String> tags = request.tokens("If-Match");
    return tags.isEmpty()
        ? comparedTo("If-Unmodified-Since").orElse(0) > 0
        : !tags.contains(tag) && !tags.contains("*");
  }

  private boolean isKnownToClient() {
    List<String> tags = request.tokens("If-None-Match");
    // Only the very time: a rollback makes a file older.
    return tags.isEmpty()
        ? comparedTo("If-Modified-Since").orElse(1) == 0
        : tags.contains(tag) || tags.contains("W/" + tag) || tags.contains("*");
  }

  private boolean isSameAsBegun() {
    return request.get("If-Range").orElse(tag).equals(tag) || comparedTo("If-Range").orElse(1) == 0;
  }

  /** How the file's time compares with that of a header, if both have one. */
  private Optional<Integer> comparedTo(String header) {
    try {
      return request
          .get(header)
          .map(text -> Instant.from(DATE.parse(text)).getEpochSecond())
          .flatMap(given -> asset.modified().map(own -> Long.compare(own.getEpochSecond(), given)));
    } catch (DateTimeParseException noDate) {
      return Optional.empty();
    }
  }
}
