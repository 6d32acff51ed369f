// Observers get the new entries of their types in batches, from an immediate.
'use strict';

const { select } = require('internal/performance/entries');
const timeline = require('internal/performance/timeline');
const { validateFunction, validateObject } = require('internal/validate');
const webidl = require('internal/webidl');

const { CONSTRUCTING, INSPECT, defineInterface, requireArguments, showFields } = webidl;
const errors = () => require('internal/errors');

const SUPPORTED_TYPES = Object.freeze([
  'dns',
  'function',
  'gc',
  'http',
  'http2',
  'mark',
  'measure',
  'net',
  'resource',
]);

require('internal/performance/spans').begin = require('internal/performance/timerify').beginSpan;

class PerformanceObserverEntryList {
  #entries;

  constructor(key, entries) {
    if (key !== CONSTRUCTING) throw webidl.illegalConstructor();
    this.#entries = entries;
  }

  getEntries() {
    return select(this.#entries);
  }

  getEntriesByType(type) {
    requireArguments(arguments, 'type');
    return select(this.#entries, undefined, `${type}`);
  }

  getEntriesByName(name, type = undefined) {
    requireArguments(arguments, 'name');
    return select(this.#entries, `${name}`, type ?? undefined);
  }

  [INSPECT](depth, options) {
    return showFields(this, this.getEntries(), depth, options);
  }
}

function checkOptions({ entryTypes, type }) {
  if (entryTypes === undefined && type === undefined) {
    throw errors().missingArgs('options.entryTypes', 'options.type');
  }
  if (entryTypes === undefined) return;
  if (type !== undefined && type !== null) {
    const reason = 'can not be set with options.type together';
    throw errors().invalidArgValue('options.entryTypes', entryTypes, reason);
  }
  if (!Array.isArray(entryTypes)) {
    throw errors().invalidArgType('options.entryTypes', 'string[]', entryTypes);
  }
}

class PerformanceObserver {
  #callback;
  #types = new Set();
  #entries = [];
  #delivery;

  /** 'single' or 'multiple': an observer names its types in one way until it disconnects. */
  #style;

  #receive = (entry) => {
    if (!this.#types.has(entry.entryType)) return;
    this.#entries.push(entry);
    this.#delivery ??= require('timers').setImmediate(() => this.#deliver());
  };

  constructor(callback) {
    validateFunction(callback, 'callback');
    this.#callback = callback;
  }

  static get supportedEntryTypes() {
    return SUPPORTED_TYPES;
  }

  observe(options = {}) {
    validateObject(options, 'options');
    checkOptions(options);
    const { entryTypes, type, buffered } = options;
    const style = entryTypes === undefined ? 'single' : 'multiple';
    if ((this.#style ??= style) !== style) {
      const DOMException = require('internal/dom-exception');
      const message = `PerformanceObserver can not change to ${style} observations`;
      throw new DOMException(message, 'InvalidModificationError');
    }
    this.#types = new Set(entryTypes ?? [...this.#types, type]);
    this.#types.forEach(require('internal/performance/sources').start);
    timeline.subscribers.add(this.#receive);
    if (buffered && style === 'single') timeline.find(undefined, type).forEach(this.#receive);
  }

  disconnect() {
    timeline.subscribers.delete(this.#receive);
    this.#types.clear();
    this.#entries = [];
    this.#style = undefined;
  }

  takeRecords() {
    return this.#entries.splice(0);
  }

  [INSPECT](depth, options) {
    const fields = {
      connected: timeline.subscribers.has(this.#receive),
      pending: this.#delivery !== undefined,
      entryTypes: [...this.#types],
      buffer: this.#entries,
    };
    return showFields(this, fields, depth, options);
  }

  #deliver() {
    this.#delivery = undefined;
    if (this.#entries.length === 0) return;
    this.#callback(new PerformanceObserverEntryList(CONSTRUCTING, this.takeRecords()), this);
  }
}

exports.PerformanceObserver = defineInterface(PerformanceObserver);
exports.PerformanceObserverEntryList = defineInterface(PerformanceObserverEntryList);
