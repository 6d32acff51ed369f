// node:sqlite: DatabaseSync.
'use strict';

const { codedError, defineUnsupported, unsupported } = require('internal/errors');
const { StatementSync, prepare } = require('internal/sqlite/statement');
const { addCell, fromCell, invalidState, requireType } = require('internal/sqlite/values');

const native = binding('sqlite');

const MEMORY = ':memory:';
const DETERMINISTIC = 0x800;
const DIRECT_ONLY = 0x80000;

const OF_STATEMENTS = {
  readBigInts: false,
  returnArrays: false,
  allowBareNamedParameters: true,
  allowUnknownNamedParameters: false,
};

/** The given options, each of the type of its default. */
function settingsOf(options, defaults) {
  requireType(options, 'object', 'options');
  const settled = ([name, usual]) => [
    name,
    options[name] === undefined
      ? usual
      : requireType(options[name], typeof usual, `options.${name}`),
  ];
  return Object.fromEntries(Object.entries(defaults).map(settled));
}

function placeOf(path) {
  const text =
    path instanceof URL
      ? require('url').fileURLToPath(path)
      : path instanceof Uint8Array
        ? `${Buffer.from(path)}`
        : path;
  if (typeof text !== 'string' || text.includes('\0')) {
    const message = 'The "path" argument must be a string, Uint8Array, or URL without null bytes.';
    throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
  }
  if (text.startsWith('file:')) throw unsupported("SQLite's URIs; pass a path or a URL object");
  return text === MEMORY || text === '' ? MEMORY : binding('modules').absolute(text);
}

class DatabaseSync {
  #place;
  #settings;

  /** What its statements share. Opening again makes a new one, so the old statements stay ended. */
  #link = { isOpen: false };

  constructor(path, options = {}) {
    this.#place = placeOf(path);
    const defaults = { open: true, readOnly: false, enableForeignKeyConstraints: true, timeout: 0 };
    this.#settings = settingsOf(options, { ...defaults, ...OF_STATEMENTS });
    for (const name of ['allowExtension', 'defensive', 'limits']) {
      if (options[name]) throw unsupported(`the option ${name} of DatabaseSync`);
    }
    if (options.enableDoubleQuotedStringLiterals === false) {
      throw unsupported('turning double-quoted string literals off');
    }
    if (this.#settings.open) this.open();
  }

  get isOpen() {
    return this.#link.isOpen;
  }

  get isTransaction() {
    return native.isInTransaction(this.#handle());
  }

  open() {
    if (this.isOpen) throw invalidState('database is already open');
    const { readOnly, timeout, enableForeignKeyConstraints } = this.#settings;
    this.#link = {
      handle: native.open(this.#place, readOnly, timeout, enableForeignKeyConstraints),
      isOpen: true,
    };
  }

  close() {
    native.close(this.#handle());
    this.#link.isOpen = false;
  }

  [Symbol.dispose]() {
    if (this.isOpen) this.close();
  }

  location(name = 'main') {
    const query = this.prepare('SELECT file FROM pragma_database_list WHERE name = ?', {
      returnArrays: true,
    });
    return query.get(requireType(name, 'string', 'dbName'))?.[0] || null;
  }

  exec(sql) {
    native.exec(this.#handle(), requireType(sql, 'string', 'sql'));
  }

  prepare(sql, options = {}) {
    this.#handle();
    const inherited = settingsOf(this.#settings, OF_STATEMENTS);
    return prepare(this.#link, requireType(sql, 'string', 'sql'), settingsOf(options, inherited));
  }

  function(name, ...rest) {
    const handle = this.#handle();
    requireType(name, 'string', 'name');
    const [options, body] = rest.length < 2 ? [{}, rest[0]] : rest;
    const defaults = {
      useBigIntArguments: false,
      varargs: false,
      deterministic: false,
      directOnly: false,
    };
    const { useBigIntArguments, varargs, deterministic, directOnly } = settingsOf(
      options,
      defaults,
    );
    requireType(body, 'function', 'function');
    const call = (cells, outcome) => {
      const result = body(...cells.map((cell) => fromCell(cell, useBigIntArguments)));
      addCell(
        outcome,
        result ?? null,
        () => 'Returned JavaScript value cannot be converted to a SQLite value',
      );
    };
    const flags = (deterministic ? DETERMINISTIC : 0) | (directOnly ? DIRECT_ONLY : 0);
    native.define(handle, name, call, varargs ? -1 : body.length, flags);
  }

  #handle() {
    if (!this.isOpen) throw invalidState('database is not open');
    return this.#link.handle;
  }
}

const MISSING =
  'aggregate applyChangeset createSession createTagStore enableDefensive enableLoadExtension loadExtension setAuthorizer';
defineUnsupported(DatabaseSync.prototype, 'DatabaseSync', MISSING.split(' '));
Object.assign(exports, { DatabaseSync, StatementSync });
defineUnsupported(exports, 'node:sqlite', ['backup']);
