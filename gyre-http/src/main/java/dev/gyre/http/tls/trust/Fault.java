package dev.gyre.http.tls.trust;

/** What can be wrong with a chain, under Node's code and OpenSSL's words. */
public enum Fault {
  UNABLE_TO_GET_ISSUER_CERT("unable to get issuer certificate"),
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY("unable to get local issuer certificate"),
  UNABLE_TO_VERIFY_LEAF_SIGNATURE("unable to verify the first certificate"),
  DEPTH_ZERO_SELF_SIGNED_CERT("self-signed certificate"),
  SELF_SIGNED_CERT_IN_CHAIN("self-signed certificate in certificate chain"),
  CERT_REJECTED("certificate rejected"),
  CERT_HAS_EXPIRED("certificate has expired"),
  CERT_NOT_YET_VALID("certificate is not yet valid"),
  INVALID_PURPOSE("unsuitable certificate purpose"),
  PATH_LENGTH_EXCEEDED("path length constraint exceeded"),
  UNABLE_TO_GET_CRL("unable to get certificate CRL"),
  CRL_SIGNATURE_FAILURE("CRL signature failure"),
  CRL_HAS_EXPIRED("CRL has expired"),
  CRL_NOT_YET_VALID("CRL is not yet valid"),
  CERT_REVOKED("certificate revoked"),
  INVALID_CA("invalid CA certificate", false),
  CRL_SIGNER_UNFIT("key usage does not include CRL signing", false),
  CRL_EXTENSION_UNKNOWN("unhandled critical CRL extension", false),
  SIGNER_UNFIT("key usage does not include certificate signing", false),
  EXTENSION_UNKNOWN("unhandled critical extension", false),
  NAME_NOT_ALLOWED("permitted or excluded subtree violation", false),
  KEY_TOO_WEAK("EE certificate key too weak", false),
  ISSUER_KEY_TOO_WEAK("CA certificate key too weak", false),
  DIGEST_TOO_WEAK("CA signature digest algorithm too weak", false);

  private final String message;
  private final boolean hasCode;

  Fault(String message) {
    this(message, true);
  }

  Fault(String message, boolean hasCode) {
    this.message = message;
    this.hasCode = hasCode;
  }

  public String message() {
    return message;
  }

  /** Node has no code for OpenSSL's newer faults. */
  public String code() {
    return hasCode ? name() : "UNSPECIFIED";
  }
}
