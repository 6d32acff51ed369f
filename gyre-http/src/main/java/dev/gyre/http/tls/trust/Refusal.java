package dev.gyre.http.tls.trust;

import java.security.cert.CertificateException;

/** A chain that is not to be trusted. */
public final class Refusal extends CertificateException {
  private static final long serialVersionUID = 1;

  private final Fault fault;

  Refusal(Fault fault) {
    super(fault.message());
    this.fault = fault;
  }

  Refusal(Exception ofJdk) {
    super(Fault.CERT_REJECTED.message() + ": " + ofJdk.getMessage(), ofJdk);
    fault = Fault.CERT_REJECTED;
  }

  public Fault fault() {
    return fault;
  }
}
