package dev.gyre.node.tls;

import static java.util.Objects.requireNonNullElse;

import dev.gyre.http.tls.trust.Authorities;
import dev.gyre.http.tls.trust.Authority;
import dev.gyre.http.tls.trust.ChainCheck;
import dev.gyre.http.tls.trust.Names;
import dev.gyre.http.tls.trust.Purpose;
import dev.gyre.http.tls.trust.Refusal;
import dev.gyre.http.tls.trust.Revocations;
import dev.gyre.http.tls.trust.SecurityLevel;
import dev.gyre.http.tls.wire.ClientHello;
import dev.gyre.http.tls.wire.Records;
import dev.gyre.node.crypto.AsymmetricKey;
import dev.gyre.node.crypto.Certificates;
import dev.gyre.node.crypto.CertificatesBinding;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.errors.JsError;
import dev.gyre.node.host.Host;
import dev.gyre.node.tls.SecureContext.Resumption;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLEngine;
import org.jspecify.annotations.Nullable;

/** TLS contexts and sessions. JavaScript carries the bytes, so it opens nothing itself. */
public final class TlsBinding {
  private TlsBinding() {}

  public static void install(Exports exports, Host host) {
    exports.function(
        "ciphers",
        _ -> SecureContext.availableSuites().stream().map(CipherSuites::opensslName).toList());
    exports.function(
        "identity",
        a -> new Opaque(Identity.of(certificates(a, 0), a.opaques(1, AsymmetricKey.class))));
    exports.function("pkcs12", a -> new Opaque(Identity.ofPkcs12(a.copyOfBytes(0), a.string(1))));
    exports.function(
        "issuersOf",
        a ->
            CertificatesBinding.held(
                a.opaque(0, Identity.class).chain().stream().skip(1).map(Authority::of).toList()));
    exports.function(
        "revocations",
        a -> Certificates.revocationsFromPem(a.copyOfBytes(0)).stream().map(Opaque::new).toList());
    exports.function("context", TlsBinding::context);
    exports.function("check", TlsBinding::check);
    exports.function("covers", a -> Names.covers(a.string(0), a.string(1)));
    exports.function("halfCloseMillis", _ -> (int) Records.HALF_CLOSE_WAIT.toMillis());

    exports.function("session", _ -> new Opaque(new TlsSession(host.loop)));
    exports.procedure("receive", a -> session(a).receive(a.bytes(1)));
    exports.function("hello", TlsBinding::hello);
    exports.function(
        "resumption",
        a ->
            new Opaque(
                a.opaque(0, SecureContext.class)
                    .resumption(a.isAbsent(1) ? null : a.opaque(1, Resumption.class))));
    exports.procedure("beginAsClient", TlsBinding::beginAsClient);
    exports.procedure("beginAsServer", TlsBinding::beginAsServer);
    exports.function("shakeHands", a -> session(a).shakeHands());
    exports.function("decrypt", a -> session(a).decrypt());
    exports.procedure("encrypt", a -> session(a).encrypt(a.bytes(1)));
    exports.procedure("closeOutput", a -> session(a).closeOutput());
    exports.function("takeOutput", a -> session(a).takeOutput());
    exports.function("input", a -> session(a).input().name());
    exports.procedure("confirmEnd", a -> session(a).confirmEnd());

    exports.function("negotiated", TlsBinding::negotiated);
    exports.function("fault", TlsBinding::fault);
    exports.function(
        "isPeerFor", a -> Names.isFor(session(a).peerCertificates().getFirst(), a.string(1)));
    exports.function("ocspResponse", a -> session(a).ocspResponse());
    exports.function("peerPath", TlsBinding::peerPath);
    exports.function("ownChain", a -> CertificatesBinding.held(session(a).ownCertificates()));
    exports.function(
        "exportKeyingMaterial",
        a ->
            session(a)
                .exportKeyingMaterial(
                    a.string(1), a.isAbsent(2) ? null : a.copyOfBytes(2), a.int32(3)));
  }

  /**
   * (identities, authorities, versions, ciphers, groups, signature algorithms, prefers own order,
   * bits of a server's DH prime, seconds for which a session can be resumed)
   */
  private static Opaque context(Arguments a) {
    var choices =
        new SecureContext.Choices(
            a.strings(2),
            CipherList.parse(a.string(3)),
            AlgorithmLists.groups(a.string(4)),
            AlgorithmLists.signatureSchemes(a.string(5)),
            a.bool(6),
            a.isAbsent(7) ? null : a.int32(7),
            a.int32(8));
    return new Opaque(new SecureContext(a.opaques(0, Identity.class), authorities(a, 1), choices));
  }

  /** (context, authorities, revocation lists, allows a partial chain) */
  private static Opaque check(Arguments a) {
    Revocations revocations = new Revocations(a.opaques(2, X509CRL.class));
    SecurityLevel level = a.opaque(0, SecureContext.class).level();
    return new Opaque(new ChainCheck(authorities(a, 1), revocations, level, a.bool(3)));
  }

  private static @Nullable JsError fault(Arguments a) {
    Purpose purpose = session(a).engine().getUseClientMode() ? Purpose.SERVER : Purpose.CLIENT;
    try {
      a.opaque(1, ChainCheck.class).check(session(a).peerCertificates(), purpose);
      return null;
    } catch (Refusal refusal) {
      return JsError.error(refusal.fault().code(), String.valueOf(refusal.getMessage()));
    }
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

  /** (session, context, ALPN protocols, server's name, least bits of a DH prime, resumption) */
  private static void beginAsClient(Arguments a) {
    String name = a.isAbsent(3) ? null : a.string(3);
    session(a)
        .begin(
            a.opaque(1, SecureContext.class)
                .clientEngine(name, a.strings(2), a.int32(4), a.opaque(5, Resumption.class)));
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

  private static Authorities authorities(Arguments a, int index) {
    return new Authorities(a.opaques(index, Authority.class));
  }

  private static TlsSession session(Arguments a) {
    return a.opaque(0, TlsSession.class);
  }
}
