// How messages are laid on a channel, as real Node lays them. `reader()` gives a function from each
// chunk to the frames that it completes.
'use strict';

const { Buffer } = require('buffer');

const NEWLINE = 10;
const LENGTH_BYTES = 4;

const joined = (parts) => (parts.length === 1 ? parts[0] : Buffer.concat(parts));

/** Lines of JSON. */
exports.json = {
  encode: (message) => Buffer.from(`${JSON.stringify(message)}\n`),
  decode: (frame) => JSON.parse(frame.toString()),

  reader() {
    let parts = [];
    return (chunk) => {
      const frames = [];
      let start = 0;
      for (let end; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
        frames.push(joined([...parts, chunk.subarray(start, end)]));
        parts = [];
      }
      if (start < chunk.length) parts.push(chunk.subarray(start));
      return frames;
    };
  },
};

/** A clone's bytes, after their length. */
exports.advanced = {
  encode(message) {
    const body = require('internal/child/cloning').serialize(message);
    const length = Buffer.alloc(LENGTH_BYTES);
    length.writeUInt32BE(body.length);
    return Buffer.concat([length, body]);
  },

  decode: (frame) => require('internal/child/cloning').deserialize(frame),

  reader() {
    let parts = [];
    let size = 0;
    let needed = LENGTH_BYTES;
    return (chunk) => {
      parts.push(chunk);
      size += chunk.length;
      if (size < needed) return [];
      const frames = [];
      let rest = joined(parts);
      for (;;) {
        needed = LENGTH_BYTES + (rest.length < LENGTH_BYTES ? 0 : rest.readUInt32BE(0));
        if (rest.length < needed) break;
        frames.push(rest.subarray(LENGTH_BYTES, needed));
        rest = rest.subarray(needed);
      }
      parts = rest.length > 0 ? [rest] : [];
      size = rest.length;
      return frames;
    };
  },
};
