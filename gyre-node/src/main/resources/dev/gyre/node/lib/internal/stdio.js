// Standard output and error. Writes are synchronous, so process.exit loses none.
'use strict';

const native = binding('process');

exports.streamFor = (fd) => require('internal/process/output').open(fd);

/** Undefined until the program has touched it: no stream need be loaded before that. */
function openedStream(fd) {
  const name = fd === 1 ? 'stdout' : 'stderr';
  return Object.getOwnPropertyDescriptor(process, name)?.value;
}

const ignore = () => {};

/** Writes as console does: a broken stream is no reason to end the program. */
exports.writeQuietly = function writeQuietly(stream, text) {
  stream.once?.('error', ignore);
  try {
    stream.write(text, (error) => {
      if (error && stream.listenerCount('error') === 0) stream.once('error', ignore);
    });
  } catch (error) {
    if (error instanceof RangeError && error.message.includes('call stack')) throw error;
  } finally {
    stream.removeListener?.('error', ignore);
  }
};

/** Goes through process.stdout or process.stderr if that exists, as its write may be replaced. */
exports.print = function print(fd, text) {
  const stream = openedStream(fd);
  if (stream !== undefined) return exports.writeQuietly(stream, text);
  try {
    native[typeof text === 'string' ? 'printText' : 'printBytes'](fd, text);
  } catch (error) {
    if (error.syscall !== 'write') throw error;
  }
};

const terminals = [];
const colorDepth = () => require('internal/tty/colors').getColorDepth();

exports.isColored = function isColored(fd) {
  terminals[fd] ??= binding('terminal').open(fd) !== undefined;
  const stream = openedStream(fd) ?? { isTTY: terminals[fd], getColorDepth: colorDepth };
  if (!stream.isTTY && process.env.FORCE_COLOR === undefined) return false;
  return require('internal/tty/colors').wantsColor(stream);
};

/** Hears of each console.log and the like, once there can be a channel to publish it on. */
exports.onConsoleCall = null;
