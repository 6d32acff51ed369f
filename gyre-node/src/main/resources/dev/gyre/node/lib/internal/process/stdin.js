// process.stdin, be it a terminal, a pipe, a file or a stream of the host's.
'use strict';

const { Buffer } = require('buffer');
const { Readable } = require('stream');
const { PipeStream } = require('internal/net/pipe');

const pipes = binding('pipes');

/** It waits for its input, as the time at which that comes must not change a simulated run. */
function simulatedInput() {
  return new Readable({
    read() {
      const chunk = Buffer.from(pipes.readGivenStdin(true));
      setImmediate(() => this.push(chunk.length > 0 ? chunk : null));
    },
  });
}

function create() {
  if (binding('process').isSimulated) return simulatedInput();
  if (binding('terminal').open(0)) return new (require('tty').ReadStream)(0);
  return new PipeStream(pipes.openStdin(), { writable: false, stopsWhenPaused: true });
}

exports.open = () => Object.assign(create(), { fd: 0 });
