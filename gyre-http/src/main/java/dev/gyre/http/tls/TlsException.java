package dev.gyre.http.tls;

import dev.gyre.http.tls.wire.Alerts;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** A handshake that failed. */
public final class TlsException extends RuntimeException {
  private static final long serialVersionUID = 1;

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
    String code = Alerts.codeOf(failure).orElse("ERR_SSL_HANDSHAKE_FAILURE");
    return new TlsException(code, String.valueOf(failure.getMessage()), failure);
  }

  /** The reason as Node names it, such as {@code CERT_HAS_EXPIRED} or {@code ECONNRESET}. */
  public String code() {
    return code;
  }
}
