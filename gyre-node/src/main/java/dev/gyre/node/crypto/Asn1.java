package dev.gyre.node.crypto;

import dev.gyre.node.errors.JsError;
import java.io.IOException;
import org.bouncycastle.asn1.ASN1Encoding;
import org.bouncycastle.asn1.ASN1InputStream;
import org.bouncycastle.asn1.ASN1Object;
import org.bouncycastle.asn1.ASN1Sequence;

/** Calls into Bouncy Castle's ASN.1, whose refusals become OpenSSL's error. */
final class Asn1 {
  /** A call that reads or writes a structure. */
  interface Call<T> {
    T run() throws IOException;
  }

  private Asn1() {}

  static <T> T call(Call<T> call) {
    try {
      return call.run();
    } catch (JsError refusal) {
      throw refusal;
    } catch (IOException | RuntimeException _) {
      // A structure of the wrong shape throws whatever its first cast or index does.
      throw malformed();
    }
  }

  /** As in OpenSSL, bytes after the sequence are passed over. */
  static ASN1Sequence sequence(byte[] der) {
    return call(
        () -> {
          try (var input = new ASN1InputStream(der)) {
            if (input.readObject() instanceof ASN1Sequence sequence) {
              return sequence;
            }
            throw malformed();
          }
        });
  }

  static byte[] der(ASN1Object structure) {
    return call(() -> structure.getEncoded(ASN1Encoding.DER));
  }

  static JsError malformed() {
    return JsError.error("ERR_OSSL_UNSUPPORTED", "error:1E08010C:DECODER routines::unsupported");
  }
}
