// StatementSync.
'use strict';

const { codedError, defineUnsupported, unsupported } = require('internal/errors');
const { addCell, fromCell, invalidState, requireType } = require('internal/sqlite/values');

const native = binding('sqlite');

const CHANGES = 'SELECT changes(), last_insert_rowid()';
const FROM_PREPARE = Symbol('from prepare');

/** The driver keeps every statement until it is closed. */
const dropped = new FinalizationRegistry(
  ({ link, query }) => link.isOpen && native.finalize(link.handle, query),
);

class StatementSync {
  #link;
  #query;
  #sql;
  #names;
  #settings;

  /** Counts its runs, since a new one ends the iterator of the one before. */
  #run = 0;

  constructor(key, link, sql, settings) {
    if (key !== FROM_PREPARE)
      throw codedError(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
    this.#link = link;
    this.#query = native.prepare(link.handle, sql);
    this.#sql = sql;
    this.#names = native.parameters(link.handle, this.#query);
    this.#settings = settings;
    dropped.register(this, { link, query: this.#query });
  }

  get sourceSQL() {
    this.#handle();
    return this.#sql;
  }

  get expandedSQL() {
    throw unsupported('expandedSQL');
  }

  run(...args) {
    this.#start(args);
    while (native.nextRow(this.#handle(), this.#query) !== undefined);
    const counter = (this.#link.counter ??= native.prepare(this.#handle(), CHANGES));
    native.start(this.#handle(), counter, native.cells());
    const row = native.nextRow(this.#handle(), counter);
    native.reset(this.#handle(), counter);
    const [changes, lastInsertRowid] = row.map((cell) =>
      this.#settings.readBigInts ? BigInt(cell[0]) : Number(cell[0]),
    );
    return { changes, lastInsertRowid };
  }

  get(...args) {
    const rows = this.iterate(...args);
    try {
      return rows.next().value ?? undefined;
    } finally {
      rows.return();
    }
  }

  all(...args) {
    return [...this.iterate(...args)];
  }

  iterate(...args) {
    const columns = this.#start(args);
    const run = this.#run;
    let isDone = false;
    const end = () => {
      if (!isDone && run === this.#run) native.reset(this.#handle(), this.#query);
      isDone = true;
      return { __proto__: null, done: true, value: null };
    };
    const next = () => {
      if (isDone) return end();
      if (run !== this.#run) throw invalidState('iterator was invalidated');
      const row = native.nextRow(this.#handle(), this.#query);
      if (row === undefined) return end();
      try {
        return { __proto__: null, done: false, value: this.#shaped(row, columns) };
      } catch (error) {
        end();
        throw error;
      }
    };
    return { __proto__: Iterator.prototype, next, return: end };
  }

  setReadBigInts(isOn) {
    this.#set('readBigInts', isOn);
  }

  setReturnArrays(isOn) {
    this.#set('returnArrays', isOn);
  }

  setAllowBareNamedParameters(isOn) {
    this.#set('allowBareNamedParameters', isOn);
  }

  setAllowUnknownNamedParameters(isOn) {
    this.#set('allowUnknownNamedParameters', isOn, 'enabled');
  }

  #set(setting, isOn, name = setting) {
    this.#handle();
    this.#settings[setting] = requireType(isOn, 'boolean', name);
  }

  #handle() {
    if (!this.#link.isOpen) throw invalidState('statement has been finalized');
    return this.#link.handle;
  }

  #shaped(row, columns) {
    const values = row.map((cell) => fromCell(cell, this.#settings.readBigInts));
    if (this.#settings.returnArrays) return values;
    const object = { __proto__: null };
    columns.forEach((name, place) => (object[name] = values[place]));
    return object;
  }

  #start(args) {
    const handle = this.#handle();
    const values = this.#names.map(() => null);
    if (typeof args[0] === 'object' && args[0] !== null && !ArrayBuffer.isView(args[0])) {
      for (const [name, value] of Object.entries(args.shift())) {
        const place = this.#placeOf(name);
        if (place >= 0) values[place] = value;
      }
    }
    this.#names.forEach(
      (name, place) => name === '' && args.length > 0 && (values[place] = args.shift()),
    );
    if (args.length > 0) {
      const error = codedError(Error, 'ERR_SQLITE_ERROR', 'column index out of range');
      throw Object.assign(error, { errcode: 25, errstr: error.message });
    }
    const cells = native.cells();
    values.forEach((value, place) =>
      addCell(
        cells,
        value,
        () => `Provided value cannot be bound to SQLite parameter ${place + 1}.`,
      ),
    );
    this.#run++;
    return native.start(handle, this.#query, cells);
  }

  #placeOf(name) {
    const { allowBareNamedParameters, allowUnknownNamedParameters } = this.#settings;
    const bare = allowBareNamedParameters
      ? this.#names.filter((full) => full && full.slice(1) === name)
      : [];
    if (bare.length > 1) {
      throw invalidState(
        `Cannot create bare named parameter '${name}' because of conflicting names '${bare[0]}' and '${bare[1]}'.`,
      );
    }
    const place = name === '' ? -1 : this.#names.indexOf(bare[0] ?? name);
    if (place < 0 && !allowUnknownNamedParameters)
      throw invalidState(`Unknown named parameter '${name}'`);
    return place;
  }
}
defineUnsupported(StatementSync.prototype, 'StatementSync', ['columns']);

exports.StatementSync = StatementSync;
exports.prepare = (link, sql, settings) => new StatementSync(FROM_PREPARE, link, sql, settings);
