package dev.gyre.node.tls;

import dev.gyre.http.tls.wire.Alerts;
import dev.gyre.node.errors.JsError;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.net.ssl.SSLException;

/** Failures under OpenSSL's reasons, by which programs know them, followed by the JDK's words. */
final class TlsErrors {
  private static final String PREFIX = "ERR_SSL_";

  /** The JDK tells these apart only in its messages. */
  private static final List<Map.Entry<String, String>> REASONS =
      List.of(
          Map.entry("nrecognized SSL message", "wrong version number"),
          Map.entry("Unrecognized record version", "wrong version number"),
          Map.entry("Empty client certificate chain", "peer did not return a certificate"),
          Map.entry("no cipher suites in common", "no shared cipher"),
          Map.entry("No available authentication scheme", "no suitable signature algorithm"),
          Map.entry("(no_application_protocol)", "no application protocol"),
          Map.entry("(protocol_version)", "unsupported protocol"),
          Map.entry("No appropriate protocol", "no protocols available"),
          Map.entry("DH ServerKeyExchange does not comply", "dh key too small"),
          Map.entry("(bad_record_mac)", "decryption failed or bad record mac"));

  private TlsErrors() {}

  static JsError of(SSLException failure) {
    String detail = String.valueOf(failure.getMessage());
    String reason =
        Alerts.codeOf(failure)
            .map(code -> code.substring(PREFIX.length()).replace('_', ' ').toLowerCase(Locale.ROOT))
            .or(
                () ->
                    REASONS.stream()
                        .filter(known -> detail.contains(known.getKey()))
                        .map(Map.Entry::getValue)
                        .findFirst())
            .orElse("protocol failure");
    return of(reason, detail);
  }

  static JsError of(String reason, String detail) {
    String code = PREFIX + reason.toUpperCase(Locale.ROOT).replace(' ', '_');
    return JsError.error(code, "SSL routines::" + reason + ": " + detail)
        .with("library", "SSL routines")
        .with("reason", reason);
  }
}
