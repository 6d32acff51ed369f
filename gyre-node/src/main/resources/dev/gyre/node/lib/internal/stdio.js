// Standard output and error. Writes are synchronous, so process.exit loses none.
'use strict';

const native = binding('process');
const streams = [];

exports.streamFor = function streamFor(fd) {
  const { Writable } = require('stream');
  streams[fd] ??= Object.assign(
    new Writable({
      write(chunk, encoding, done) {
        try {
          native.writeBytes(fd, chunk);
        } catch (error) {
          return done(error);
        }
        done();
      },
    }),
    { fd, _isStdio: true },
  );
  return streams[fd];
};

/**
 * Writes as console does, ignoring errors. It goes through process.stdout or process.stderr once a
 * program has touched that, and may have replaced its write; until then no stream need be loaded.
 */
exports.print = function print(fd, text) {
  const { value: stream } = Object.getOwnPropertyDescriptor(
    process,
    fd === 1 ? 'stdout' : 'stderr',
  );
  if (stream !== undefined) {
    stream.write(text, (error) => {
      if (error && stream.listenerCount('error') === 0) stream.once('error', () => {});
    });
    return;
  }
  try {
    native.writeText(fd, text);
  } catch (error) {
    if (error.syscall !== 'write') throw error;
  }
};
