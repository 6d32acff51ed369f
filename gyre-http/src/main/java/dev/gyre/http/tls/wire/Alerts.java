package dev.gyre.http.tls.wire;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;

/** Node's codes for the alerts that a peer sends. */
public final class Alerts {
  /** The JDK names alerts only in its messages. */
  private static final Pattern RECEIVED = Pattern.compile("Received fatal alert: (\\w+)");

  private Alerts() {}

  /** Empty for a failure that this end found. */
  public static Optional<String> codeOf(SSLException failure) {
    Matcher alert = RECEIVED.matcher(String.valueOf(failure.getMessage()));
    return alert.find() ? Optional.of(codeOf(alert.group(1))) : Optional.empty();
  }

  /** OpenSSL, and so Node, names an alert after the version that introduced it. */
  private static String codeOf(String alert) {
    String version =
        switch (alert) {
          case "certificate_required", "missing_extension" -> "TLSV13";
          case "unexpected_message",
              "bad_record_mac",
              "handshake_failure",
              "bad_certificate",
              "unsupported_certificate",
              "certificate_revoked",
              "certificate_expired",
              "certificate_unknown",
              "illegal_parameter" ->
              "SSL/TLS";
          default -> "TLSV1";
        };
    return "ERR_SSL_" + version + "_ALERT_" + alert.toUpperCase(Locale.ROOT);
  }
}
