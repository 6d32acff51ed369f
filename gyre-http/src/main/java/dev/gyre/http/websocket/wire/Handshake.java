package dev.gyre.http.websocket.wire;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Base64;

/** What both ends of the opening handshake know (RFC 6455, section 4). */
public final class Handshake {
  public static final String UPGRADE_TOKEN = "websocket";
  public static final String SUPPORTED_VERSION = "13";

  public static final String KEY = "Sec-WebSocket-Key";
  public static final String ACCEPT = "Sec-WebSocket-Accept";
  public static final String VERSION = "Sec-WebSocket-Version";
  public static final String PROTOCOL = "Sec-WebSocket-Protocol";
  public static final String EXTENSIONS = "Sec-WebSocket-Extensions";

  private static final String GUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";

  private static final SecureRandom KEYS = new SecureRandom();

  private Handshake() {}

  /** What a client sends for the server to prove itself with. */
  public static String newKey() {
    byte[] nonce = new byte[16];
    KEYS.nextBytes(nonce);
    return Base64.getEncoder().encodeToString(nonce);
  }

  /** What a server answers to {@code key}, to show that it understood the request. */
  public static String proofOf(String key) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-1").digest((key + GUID).getBytes(US_ASCII));
      return Base64.getEncoder().encodeToString(digest);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every Java platform has SHA-1", e);
    }
  }
}
