package dev.gyre.node.http;

import dev.gyre.http.wire.ParseException;

/** The reasons that Node gives for malformed messages, which programs match and users search. */
final class ParseReasons {
  private ParseReasons() {}

  static String of(ParseException malformed) {
    return switch (malformed.error()) {
      case METHOD -> "Invalid method encountered";
      case TARGET -> "Invalid char in url path";
      case PROTOCOL -> "Expected HTTP/, RTSP/ or ICE/";
      case VERSION -> "Invalid HTTP version";
      case STATUS -> "Invalid status code";
      case BARE_LF -> "Missing expected CR after header value";
      case BARE_CR_IN_VALUE -> "Missing expected LF after header value";
      case SPACE_BEFORE_FIELDS -> "Unexpected space after start line";
      case FOLDED_LINE -> "Unexpected whitespace after header value";
      case FIELD_NAME -> "Invalid header token";
      case FIELD_VALUE -> "Invalid header value char";
      case HEAD_TOO_LARGE -> "Header overflow";
      case LENGTH -> "Invalid character in Content-Length";
      case LENGTH_REPEATED -> "Duplicate Content-Length";
      case LENGTH_AFTER_CODING -> "Content-Length can't be present with Transfer-Encoding";
      case CODING_AFTER_LENGTH -> "Transfer-Encoding can't be present with Content-Length";
      case CODING -> "Request has invalid `Transfer-Encoding`";
      case CHUNK_SIZE -> "Invalid character in chunk size";
      case CHUNK_LINE_TOO_LARGE -> "Chunk extensions overflow";
      case CHUNK_END -> "Expected LF after chunk data";
      case TRUNCATED -> "Invalid EOF state";
      case BARE_CR, CHUNK_EXTENSION -> String.valueOf(malformed.getMessage());
    };
  }
}
