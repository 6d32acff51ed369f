// The handle of a socket whose connection a mock, such as nock or msw, has taken over. Those replace
// methods of Node's own handles, which this has the names of. Nothing passes through it.
'use strict';

const nothing = () => {};

class StandIn {
  /** The mock sets these. */
  connect = undefined;
  getsockname = undefined;
  getpeername = undefined;

  /** `onSecure` is for a TLS socket. */
  constructor(onSecure) {
    this.onhandshakedone = onSecure;
  }

  /** Calls back when the mock says that the connection is made. */
  awaitConnection(onConnected) {
    this.connect({ oncomplete: onConnected });
  }

  getALPNNegotiatedProtocol() {
    return false;
  }

  localAddress() {
    return addressFrom(this.getsockname);
  }

  remoteAddress() {
    return addressFrom(this.getpeername);
  }

  end(done) {
    process.nextTick(done);
  }

  close(done) {
    if (done) binding('net').inClosePhase(done);
  }

  reset(done) {
    this.close(done);
  }
}

const IDLE = 'start pause resume ref unref setNoDelay setKeepAlive setTypeOfService onnewsession';
for (const name of IDLE.split(' ')) StandIn.prototype[name] = nothing;

function addressFrom(fill) {
  const address = {};
  return fill?.(address) === 0 ? address : undefined;
}

module.exports = { StandIn };
