package dev.gyre.node.crypto;

import java.security.MessageDigest;
import javax.crypto.Mac;
import org.bouncycastle.crypto.digests.Blake2bDigest;
import org.bouncycastle.crypto.digests.Blake2sDigest;
import org.bouncycastle.crypto.digests.RIPEMD160Digest;
import org.bouncycastle.crypto.digests.SHAKEDigest;
import org.bouncycastle.crypto.macs.HMac;
import org.bouncycastle.jcajce.provider.digest.Blake2b;
import org.bouncycastle.jcajce.provider.digest.Blake2s;
import org.bouncycastle.jcajce.provider.digest.RIPEMD160;
import org.bouncycastle.jcajce.provider.symmetric.util.BaseMac;

/** The hash functions that the JDK lacks, from Bouncy Castle, in the JDK's classes. */
final class OtherDigests {
  /** It gives as many bytes as it is asked for. */
  static final class Shake extends MessageDigest implements Cloneable {
    private final SHAKEDigest sponge;
    private final int usualLength;

    private Shake(SHAKEDigest sponge, int usualLength) {
      super(sponge.getAlgorithmName());
      this.sponge = sponge;
      this.usualLength = usualLength;
    }

    byte[] squeeze(int length) {
      byte[] output = new byte[length];
      sponge.doFinal(output, 0, length);
      return output;
    }

    @Override
    public Shake clone() {
      return new Shake(new SHAKEDigest(sponge), usualLength);
    }

    @Override
    protected void engineUpdate(byte input) {
      sponge.update(input);
    }

    @Override
    protected void engineUpdate(byte[] input, int offset, int length) {
      sponge.update(input, offset, length);
    }

    @Override
    protected byte[] engineDigest() {
      return squeeze(usualLength);
    }

    @Override
    protected int engineGetDigestLength() {
      return usualLength;
    }

    @Override
    protected void engineReset() {
      sponge.reset();
    }
  }

  private OtherDigests() {}

  static MessageDigest start(Digest digest) {
    return switch (digest) {
      case SHAKE128 -> new Shake(new SHAKEDigest(128), 16);
      case SHAKE256 -> new Shake(new SHAKEDigest(256), 32);
      case RIPEMD160 -> new RIPEMD160.Digest();
      case BLAKE2B512 -> new Blake2b.Blake2b512();
      case BLAKE2S256 -> new Blake2s.Blake2s256();
      default -> throw new IllegalArgumentException("The JDK has " + digest);
    };
  }

  static Mac hmac(Digest digest) {
    var function =
        switch (digest) {
          case RIPEMD160 -> new RIPEMD160Digest();
          case BLAKE2B512 -> new Blake2bDigest();
          case BLAKE2S256 -> new Blake2sDigest();
          default -> throw Providers.unsupported("an HMAC with " + digest.nodeName());
        };
    return new Mac(new BaseMac(new HMac(function)) {}, null, "Hmac" + digest.jdkName) {};
  }
}
