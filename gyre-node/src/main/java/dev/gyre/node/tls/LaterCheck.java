package dev.gyre.node.tls;

import dev.gyre.http.tls.trust.Authorities;
import java.net.Socket;
import java.security.cert.X509Certificate;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedTrustManager;

/** Lets every handshake finish. A check of the chain follows it, before any data passes. */
final class LaterCheck extends X509ExtendedTrustManager {
  private final Authorities announced;

  LaterCheck(Authorities announced) {
    this.announced = announced;
  }

  @Override
  public X509Certificate[] getAcceptedIssuers() {
    return announced.certificates();
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine) {}

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket) {}

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String authType) {}

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine) {}

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket) {}

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String authType) {}
}
