/** Node's API on GraalJS, over Gyre's event loop. */
@SuppressWarnings("module") // The command is built later.
module dev.gyre.node {
  requires transitive dev.gyre.loop;
  requires org.graalvm.js;
  requires org.graalvm.polyglot;
  requires org.graalvm.truffle;

  exports dev.gyre.node.runtime to
      dev.gyre.cli;
}
