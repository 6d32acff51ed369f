package dev.gyre.node.binding;

import static java.util.Objects.requireNonNullElse;

import dev.gyre.http.tls.wire.ClientHello;
import dev.gyre.node.crypto.AsymmetricKey;
import dev.gyre.node.crypto.Certificates;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.tls.Authorities;
import dev.gyre.node.tls.ChainCheck;
import dev.gyre.node.tls.CipherSuites;
import dev.gyre.node.tls.Identity;
import dev.gyre.node.tls.SecureContext;
import dev.gyre.node.tls.TlsSession;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLEngine;
import org.jspecify.annotations.Nullable;

/** TLS contexts and sessions. JavaScript carries the bytes, so it opens nothing itself. */
final class TlsBinding {
  private TlsBinding() {}

  static void install(Exports exports, Host host) {
    exports.function(
        "ciphers",
        _ -> SecureContext.availableSuites().stream().map(CipherSuites::opensslName).toList());
    exports.function(
        "identity",
        a -> new Opaque(Identity.of(certificates(a, 0), a.opaques(1, AsymmetricKey.class))));
    exports.function("pkcs12", a -> new Opaque(Identity.ofPkcs12(a.copyOfBytes(0), a.string(1))));
    exports.function("chainOf", a -> CertificatesBinding.held(a.opaque(0, Identity.class).chain()));
    exports.function(
        "revocations",
        a -> Certificates.revocationsFromPem(a.copyOfBytes(0)).stream().map(Opaque::new).toList());
    exports.function("context", TlsBinding::context);
    exports.function(
        "check",
        a ->
            new Opaque(
                new ChainCheck(
                    new Authorities(certificates(a, 0)), a.opaques(1, X509CRL.class), a.bool(2))));

    exports.function("session", _ -> new Opaque(new TlsSession(host.loop)));
    exports.procedure("receive", a -> session(a).receive(a.bytes(1)));
    exports.function("hello", TlsBinding::hello);
    exports.procedure("beginAsClient", TlsBinding::beginAsClient);
    exports.procedure("beginAsServer", TlsBinding::beginAsServer);
    exports.function("shakeHands", a -> session(a).shakeHands());
    exports.function("decrypt", a -> session(a).decrypt());
    exports.procedure("encrypt", a -> session(a).encrypt(a.bytes(1)));
    exports.procedure("closeOutput", a -> session(a).closeOutput());
    exports.function("takeOutput", a -> session(a).takeOutput());
    exports.function("hasPeerClosed", a -> session(a).hasPeerClosed());

    exports.function("negotiated", TlsBinding::negotiated);
    exports.function(
        "fault",
        a ->
            a.opaque(1, ChainCheck.class)
                .faultOf(session(a).peerCertificates(), session(a).engine().getUseClientMode()));
    exports.function("peerPath", TlsBinding::peerPath);
    exports.function("ownChain", a -> CertificatesBinding.held(session(a).ownCertificates()));
    exports.function(
        "exportKeyingMaterial",
        a ->
            session(a)
                .exportKeyingMaterial(
                    a.string(1), a.isAbsent(2) ? null : a.copyOfBytes(2), a.int32(3)));
  }

  /** (identities, authorities, versions, ciphers, groups, prefers own order, session seconds) */
  private static Opaque context(Arguments a) {
    var choices = new SecureContext.Choices(a.strings(2), a.string(3), a.strings(4), a.bool(5));
    var context =
        new SecureContext(
            a.opaques(0, Identity.class), new Authorities(certificates(a, 1)), choices);
    context.setSessionTimeout(a.int32(6));
    return new Opaque(context);
  }

  private static @Nullable Object hello(Arguments a) {
    ClientHello hello = session(a).hello();
    return hello == null
        ? null
        : Map.of(
            "servername",
            requireNonNullElse(hello.serverName(), ""),
            "protocols",
            hello.protocols());
  }

  /** (session, context, ALPN protocols, server's name) */
  private static void beginAsClient(Arguments a) {
    String name = a.isAbsent(3) ? null : a.string(3);
    session(a).begin(a.opaque(1, SecureContext.class).clientEngine(name, a.strings(2)));
  }

  /** (session, context, ALPN protocols, wants a certificate, needs it) */
  private static void beginAsServer(Arguments a) {
    session(a)
        .begin(a.opaque(1, SecureContext.class).serverEngine(a.strings(2), a.bool(3), a.bool(4)));
  }

  private static Object negotiated(Arguments a) {
    SSLEngine engine = session(a).engine();
    String suite = engine.getSession().getCipherSuite();
    return Map.of(
        "name", CipherSuites.opensslName(suite),
        "standardName", suite,
        "version", engine.getSession().getProtocol(),
        "protocol", requireNonNullElse(engine.getApplicationProtocol(), ""),
        "resumed", session(a).isResumed());
  }

  private static List<Opaque> peerPath(Arguments a) {
    List<X509Certificate> presented = session(a).peerCertificates();
    return presented.isEmpty()
        ? List.of()
        : CertificatesBinding.held(a.opaque(1, ChainCheck.class).trusted().pathFrom(presented));
  }

  private static List<X509Certificate> certificates(Arguments a, int index) {
    return a.opaques(index, X509Certificate.class);
  }

  private static TlsSession session(Arguments a) {
    return a.opaque(0, TlsSession.class);
  }
}
