// What all entries of the performance timeline have in common.
'use strict';

const {
  CONSTRUCTING,
  INSPECT,
  defineInterface,
  illegalConstructor,
  showFields,
} = require('internal/webidl');

class PerformanceEntry {
  #name;
  #entryType;
  #startTime;
  #duration;

  constructor(key, name, entryType, startTime, duration) {
    if (key !== CONSTRUCTING) throw illegalConstructor();
    this.#name = name;
    this.#entryType = entryType;
    this.#startTime = startTime;
    this.#duration = duration;
  }

  get name() {
    return this.#name;
  }

  get entryType() {
    return this.#entryType;
  }

  get startTime() {
    return this.#startTime;
  }

  get duration() {
    return this.#duration;
  }

  toJSON() {
    const { name, entryType, startTime, duration } = this;
    const fields = { name, entryType, startTime, duration };
    return 'detail' in this ? { ...fields, detail: this.detail } : fields;
  }

  [INSPECT](depth, options) {
    return showFields(this, this.toJSON(), depth, options);
  }
}

exports.PerformanceEntry = defineInterface(PerformanceEntry);

/** Those of `entries` with this name and type, where given, earliest first. */
exports.select = (entries, name, type) =>
  entries
    .filter((entry) => name === undefined || entry.name === name)
    .filter((entry) => type === undefined || entry.entryType === type)
    .sort((a, b) => a.startTime - b.startTime);
