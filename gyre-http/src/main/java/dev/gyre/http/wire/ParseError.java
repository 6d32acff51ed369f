package dev.gyre.http.wire;

/** What can be wrong with a message, and the code that Node gives for it. */
public enum ParseError {
  METHOD("HPE_INVALID_METHOD", "The method is not a known one"),
  TARGET("HPE_INVALID_URL", "The request target is malformed"),
  PROTOCOL("HPE_INVALID_CONSTANT", "Expected HTTP/"),
  VERSION("HPE_INVALID_VERSION", "The version is not 1.0 or 1.1, or is not properly ended"),
  STATUS("HPE_INVALID_STATUS", "The status is not three digits and a phrase"),
  BARE_LF("HPE_CR_EXPECTED", "A line ends in LF without CR"),
  BARE_CR("HPE_STRICT", "A CR is not followed by LF"),
  BARE_CR_IN_VALUE("HPE_LF_EXPECTED", "A header's value has a CR that is not followed by LF"),
  SPACE_BEFORE_FIELDS("HPE_UNEXPECTED_SPACE", "The first header line starts with a space"),
  FOLDED_LINE("HPE_INVALID_HEADER_TOKEN", "A header is folded over two lines"),
  FIELD_NAME("HPE_INVALID_HEADER_TOKEN", "A header's name is not a token followed by a colon"),
  FIELD_VALUE("HPE_INVALID_HEADER_TOKEN", "A header's value has a control character"),
  HEAD_TOO_LARGE("HPE_HEADER_OVERFLOW", "The headers are larger than the limit"),
  LENGTH("HPE_INVALID_CONTENT_LENGTH", "Content-Length is not one number within range"),
  LENGTH_REPEATED("HPE_UNEXPECTED_CONTENT_LENGTH", "Content-Length is given twice"),
  LENGTH_AFTER_CODING("HPE_INVALID_CONTENT_LENGTH", "Content-Length comes with Transfer-Encoding"),
  CODING_AFTER_LENGTH(
      "HPE_INVALID_TRANSFER_ENCODING", "Transfer-Encoding comes with Content-Length"),
  CODING(
      "HPE_INVALID_TRANSFER_ENCODING",
      "Transfer-Encoding needs HTTP/1.1, and chunked once, as its last coding"),
  CHUNK_SIZE("HPE_INVALID_CHUNK_SIZE", "A chunk's size is not a hexadecimal number within range"),
  CHUNK_EXTENSION("HPE_STRICT", "A chunk's extension is malformed"),
  CHUNK_LINE_TOO_LARGE("HPE_CHUNK_EXTENSIONS_OVERFLOW", "A chunk's extensions exceed the limit"),
  CHUNK_END("HPE_STRICT", "A chunk is longer than its size"),
  TRUNCATED("HPE_INVALID_EOF_STATE", "The connection ended in the middle of a message");

  private final String code;
  private final String reason;

  ParseError(String code, String reason) {
    this.code = code;
    this.reason = reason;
  }

  public String code() {
    return code;
  }

  ParseException exception() {
    return new ParseException(this, reason);
  }
}
