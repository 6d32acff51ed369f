package dev.gyre.http.tls;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** A handshake that failed. */
public final class TlsException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The JDK names alerts only in its messages. */
  private static final Pattern ALERT = Pattern.compile("Received fatal alert: (\\w+)");

  private final String code;

  TlsException(String code, String detail, @Nullable Throwable cause) {
    super(code + ": " + detail, cause);
    this.code = code;
  }

  static TlsException of(SSLException failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof Verifier.Rejection rejection) {
        return new TlsException(rejection.code, String.valueOf(rejection.getMessage()), failure);
      }
    }
    String detail = String.valueOf(failure.getMessage());
    Matcher alert = ALERT.matcher(detail);
    String code = alert.find() ? codeOfAlert(alert.group(1)) : "ERR_SSL_HANDSHAKE_FAILURE";
    return new TlsException(code, detail, failure);
  }

  /** OpenSSL, and so Node, names an alert after the version that introduced it. */
  private static String codeOfAlert(String alert) {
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

  /** The reason as Node names it, such as {@code CERT_HAS_EXPIRED} or {@code ECONNRESET}. */
  public String code() {
    return code;
  }
}
