// Gathers a child's output for the callback of exec and execFile.
'use strict';

const { Buffer } = require('buffer');
const { codedError } = require('internal/errors');

exports.collect = function collect(child, command, options, callback) {
  const { maxBuffer, timeout, killSignal } = options;
  const encoding = Buffer.isEncoding(options.encoding) ? options.encoding : undefined;
  let failure;
  let finished = false;
  const timer = timeout > 0 ? setTimeout(stop, timeout) : undefined;

  // The pipes close too, as a grandchild could hold them open for ever.
  function stop() {
    child.stdout.destroy();
    child.stderr.destroy();
    child.kill(killSignal);
  }

  function gather(name) {
    const stream = child[name];
    const chunks = [];
    let room = maxBuffer ?? Infinity;
    if (encoding) stream.setEncoding(encoding);
    stream.on('data', (chunk) => {
      const size = Buffer.byteLength(chunk, stream.readableEncoding ?? undefined);
      chunks.push(size > room ? chunk.slice(0, Math.max(room, 0)) : chunk);
      room -= size;
      if (room >= 0) return;
      const message = `${name} maxBuffer length exceeded`;
      failure ??= codedError(RangeError, 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER', message);
      stop();
    });
    return () => (stream.readableEncoding ? chunks.join('') : Buffer.concat(chunks));
  }
  const outputs = ['stdout', 'stderr'].map(gather);

  function finish(code, signal) {
    if (finished) return;
    finished = true;
    clearTimeout(timer);
    const [stdout, stderr] = outputs.map((output) => output());
    if (!failure && code !== 0) {
      const error = new Error(`Command failed: ${command}\n${stderr}`);
      failure = Object.assign(error, { code, killed: child.killed, signal });
    }
    callback?.(failure ? Object.assign(failure, { cmd: command }) : null, stdout, stderr);
  }

  child.on('close', finish);
  child.on('error', (error) => {
    failure = error;
    child.stdout.destroy();
    child.stderr.destroy();
    finish();
  });
};
