/** Node's API on GraalJS, over Gyre's event loop. */
// The command is built later, and HdrHistogram has no descriptor.
@SuppressWarnings({"module", "requires-automatic"})
module dev.gyre.node {
  requires transitive dev.gyre.loop;
  requires dev.gyre.http;
  requires java.management;
  requires HdrHistogram;
  requires com.aayushatharva.brotli4j;
  requires com.oracle.truffle.regex;
  requires org.bouncycastle.provider;
  requires org.dnsjava;
  requires org.graalvm.collections;
  requires org.graalvm.js;
  requires org.graalvm.shadowed.icu4j;
  requires org.graalvm.polyglot;
  requires org.graalvm.truffle;
  requires static com.github.luben.zstd_jni;
  requires static org.xerial.sqlitejdbc;

  exports dev.gyre.node;
  exports dev.gyre.node.access to
      dev.gyre.cli;
  exports dev.gyre.node.env to
      dev.gyre.cli;
  exports dev.gyre.node.jvm to
      dev.gyre.cli;
  exports dev.gyre.node.resolver to
      dev.gyre.cli;
  exports dev.gyre.node.runtime to
      dev.gyre.cli;
}
