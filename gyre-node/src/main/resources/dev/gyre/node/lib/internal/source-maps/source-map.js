// module.SourceMap: from a place in generated code to the place that it came from.
'use strict';

const { validateObject } = require('internal/validate');

const STRIDE = 6;

function entriesOf(map, lineOffset = 0, columnOffset = 0) {
  if (map.sections) {
    return map.sections.flatMap(({ map: part, offset }) =>
      entriesOf(part, offset.line, offset.column),
    );
  }
  const numbers = binding('source-maps').decode(`${map.mappings ?? ''}`);
  return Array.from({ length: numbers.length / STRIDE }, (_, n) => {
    const [line, column, source, originalLine, originalColumn, name] = numbers.slice(
      n * STRIDE,
      (n + 1) * STRIDE,
    );
    return {
      generatedLine: line + lineOffset,
      generatedColumn: column + (line === 0 ? columnOffset : 0),
      originalSource: map.sources?.[source],
      originalLine,
      originalColumn,
      name: map.names?.[name],
    };
  });
}

const distance = (entry, line, column) =>
  entry.generatedLine - line || entry.generatedColumn - column;

module.exports = class SourceMap {
  #payload;
  #lineLengths;
  #entries;

  constructor(payload, { lineLengths } = {}) {
    validateObject(payload, 'payload');
    this.#payload = structuredClone(payload);
    this.#lineLengths = lineLengths && [...lineLengths];
  }

  get payload() {
    return structuredClone(this.#payload);
  }

  get lineLengths() {
    return this.#lineLengths && [...this.#lineLengths];
  }

  /** Its numbers count from 0. */
  findEntry(line, column) {
    this.#entries ??= entriesOf(this.#payload).sort((a, b) =>
      distance(a, b.generatedLine, b.generatedColumn),
    );
    let after = 0;
    for (let end = this.#entries.length; after < end;) {
      const middle = (after + end) >>> 1;
      if (distance(this.#entries[middle], line, column) > 0) end = middle;
      else after = middle + 1;
    }
    const entry = this.#entries[after - 1];
    return entry?.originalSource === undefined ? {} : { ...entry };
  }

  /** Its numbers count from 1, as those of a stack do. */
  findOrigin(lineNumber, columnNumber) {
    const entry = this.findEntry(lineNumber - 1, columnNumber - 1);
    if (entry.originalSource === undefined) return {};
    return {
      name: entry.name,
      fileName: entry.originalSource,
      lineNumber: entry.originalLine + lineNumber - entry.generatedLine,
      columnNumber: entry.originalColumn + columnNumber - entry.generatedColumn,
    };
  }
};
