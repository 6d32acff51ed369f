'use strict';

const { validateBoolean, validateObject } = require('internal/validate');

const CHUNK_SIZE = 16384;

/** A byte stream of the rest of a FileHandle, which ends early if that is closed. */
exports.readableWebStream = function readableWebStream(handle, options) {
  validateObject(options, 'options');
  const { autoClose = false } = options;
  validateBoolean(autoClose, 'options.autoClose');
  let ended = false;
  function end(controller) {
    if (ended) return;
    ended = true;
    controller.close();
    controller.byobRequest?.respond(0);
  }
  return new (require('stream/web').ReadableStream)({
    type: 'bytes',
    autoAllocateChunkSize: CHUNK_SIZE,
    start(controller) {
      handle.once('close', () => end(controller));
    },
    async pull(controller) {
      const { bytesRead } = await handle.read(controller.byobRequest.view);
      if (ended) return;
      if (bytesRead > 0) return controller.byobRequest.respond(bytesRead);
      end(controller);
      if (autoClose) await handle.close();
    },
    async cancel() {
      ended = true;
      if (autoClose) await handle.close();
    },
  });
};
