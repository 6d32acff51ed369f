// FormData, and its two encodings.
'use strict';

const { Buffer } = require('buffer');
const { Blob, File } = require('internal/blob');
const { definePairs, needs } = require('internal/fetch/idl');
const { INSPECT, defineInterface, showFields, usvString } = require('internal/webidl');

const native = binding('web');

function entryOf(args, method) {
  needs(args, 2, `FormData.${method}`);
  const [name, value, filename] = args;
  if (!(value instanceof Blob)) {
    if (args.length === 2) return [usvString(name), usvString(value)];
    throw new TypeError(
      `Failed to execute '${method}' on 'FormData': parameter 2 is not of type 'Blob'`,
    );
  }
  if (value instanceof File && filename === undefined) return [usvString(name), value];
  const { type, lastModified } = value;
  return [usvString(name), new File([value], filename ?? 'blob', { type, lastModified })];
}

class FormData {
  #entries = [];

  static {
    definePairs(FormData, (form) => form.#entries);
  }

  constructor(form = undefined) {
    if (form === undefined) return;
    throw new TypeError('FormData constructor: Argument 1 could not be converted to: undefined.');
  }

  append(...args) {
    this.#entries.push(entryOf(args, 'append'));
  }

  delete(name) {
    needs(arguments, 1, 'FormData.delete');
    const unwanted = usvString(name);
    this.#entries = this.#entries.filter((entry) => entry[0] !== unwanted);
  }

  get(name) {
    needs(arguments, 1, 'FormData.get');
    return this.#values(usvString(name))[0] ?? null;
  }

  getAll(name) {
    needs(arguments, 1, 'FormData.getAll');
    return this.#values(usvString(name));
  }

  has(name) {
    needs(arguments, 1, 'FormData.has');
    return this.#values(usvString(name)).length > 0;
  }

  set(...args) {
    const entry = entryOf(args, 'set');
    const first = this.#entries.findIndex(([name]) => name === entry[0]);
    this.#entries = this.#entries.filter(([name]) => name !== entry[0]);
    this.#entries.splice(first < 0 ? Infinity : first, 0, entry);
  }

  [INSPECT](depth, options) {
    const fields = Array.from(
      Map.groupBy(this.#entries, ([name]) => name),
      ([name, entries]) => [name, entries.length > 1 ? this.#values(name) : entries[0][1]],
    );
    return showFields(this, Object.fromEntries(fields), depth, options);
  }

  #values(wanted) {
    return this.#entries.filter(([name]) => name === wanted).map(([, value]) => value);
  }

  [Symbol.for('gyre.clone')]() {
    throw require('internal/structured-clone').uncloneable();
  }
}

exports.FormData = defineInterface(FormData);

/** Takes any iterable of entries, since packages bring FormData classes of their own. */
exports.encode = function encode(form) {
  const boundary = native.newBoundary();
  const withCrLf = (text) => text.replace(/\r\n?|\n/g, '\r\n');
  const pieces = Array.from(form, ([name, value]) => {
    const isText = typeof value === 'string';
    const filename = isText ? undefined : (value.name ?? 'blob');
    const type = value.type || 'application/octet-stream';
    const head = native.partHead(boundary, withCrLf(name), filename, type);
    return [head, isText ? withCrLf(value) : value, '\r\n'];
  });
  const content = new Blob([...pieces.flat(), `--${boundary}--\r\n`]);
  return { content, type: `multipart/form-data; boundary=${boundary}` };
};

function* partsOf(bytes, boundary) {
  const parts = boundary ? native.parts(bytes, boundary) : 'the Content-Type names no boundary';
  if (typeof parts === 'string') {
    throw new TypeError('Failed to parse body as FormData.', { cause: new TypeError(parts) });
  }
  for (const [name, filename, headers, start, end] of parts) {
    const sent = bytes.subarray(start, end);
    const isBase64 = headers['content-transfer-encoding'] === 'base64';
    const content = isBase64 ? Buffer.from(sent.latin1Slice(), 'base64') : sent;
    const type = headers['content-type'] ?? 'text/plain';
    yield [name, filename === undefined ? `${content}` : new File([content], filename, { type })];
  }
}

exports.decode = function decode(bytes, mediaType) {
  const readers = {
    'multipart/form-data': () => partsOf(bytes, new Map(mediaType.parameters).get('boundary')),
    'application/x-www-form-urlencoded': () => new (require('url').URLSearchParams)(`${bytes}`),
  };
  const read = readers[mediaType?.essence];
  if (read === undefined) {
    const known = Object.keys(readers).join('" or "');
    throw new TypeError(`Content-Type was not one of "${known}".`);
  }
  const form = new FormData();
  for (const [name, value] of read()) form.append(name, value);
  return form;
};
