// The methods with which a Request and a Response give out their content.
'use strict';

const { Buffer } = require('buffer');

const mediaTypeOf = (headers) => binding('web').mediaType(headers.get('content-type') ?? '');

function textOf(bytes) {
  const text = bytes.toString();
  return text.startsWith('\ufeff') ? text.slice(1) : text;
}

const FORMS = {
  blob: (bytes, headers) =>
    new (require('internal/blob').Blob)([bytes], { type: mediaTypeOf(headers)?.serialized }),
  arrayBuffer: (bytes) => bytes.buffer,
  text: textOf,
  json: (bytes) => JSON.parse(textOf(bytes)),
  formData: (bytes, headers) =>
    require('internal/fetch/form-data').decode(bytes, mediaTypeOf(headers)),
  bytes: (bytes) => new Uint8Array(bytes.buffer),
};

/** `stateOf` gives an instance's `body`, which may be null, and its `headers`. */
exports.defineReaders = function defineReaders({ prototype }, stateOf) {
  const members = {
    get body() {
      return stateOf(this).body?.stream ?? null;
    },
    get bodyUsed() {
      return stateOf(this).body?.isUsed ?? false;
    },
  };
  for (const [name, convert] of Object.entries(FORMS)) {
    members[name] = async function () {
      const { body, headers } = stateOf(this);
      if (body?.isUnusable) throw new TypeError('Body is unusable: Body has already been read');
      return convert(body === null ? Buffer.alloc(0) : await body.readAll(), headers);
    };
  }
  Object.defineProperties(prototype, Object.getOwnPropertyDescriptors(members));
};

/** Defines a read-only property for each name, from the same name in the state. */
exports.defineFields = function defineFields({ prototype }, stateOf, names) {
  for (const name of names) {
    Object.defineProperty(prototype, name, {
      get() {
        return stateOf(this)[name];
      },
      configurable: true,
    });
  }
};
