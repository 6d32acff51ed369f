// A byte stream that reads from an iterator of bytes, as its reader asks.
'use strict';

exports.byteStream = function byteStream(chunks) {
  return new (require('stream/web').ReadableStream)({
    type: 'bytes',
    async pull(controller) {
      for (;;) {
        const { value, done } = await chunks.next();
        if (done) break;
        // Copied, because the stream takes the memory for itself.
        if (value.length > 0) return controller.enqueue(new Uint8Array(value));
      }
      controller.close();
      controller.byobRequest?.respond(0);
    },
    cancel: (reason) => void chunks.return?.(reason),
  });
};
