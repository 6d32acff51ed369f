// Numbers to text and back, in the language and in Intl.
'use strict';

const LOCALES = require('./locales');

const EDGES = [0, -0, NaN, Infinity, -Infinity, 5e-324, 1.7976931348623157e308, 2 ** 53, 1e21, 1e-7];

function number(r) {
  const view = new DataView(new ArrayBuffer(8));
  view.setUint32(0, r.bits());
  view.setUint32(4, r.bits());
  const sign = r.pick([1, 1, -1]);
  return r.either(
    () => (r.oneIn(3) ? r.pick(EDGES) : view.getFloat64(0)),
    () => sign * r.int(0, r.pick([20, 2000, 4e9])),
    () => (sign * (r.int(0, 99999) * 10 + 5)) / r.pick([10, 100, 1000, 1e4, 1e6]),
    () => (sign * r.bits()) / r.pick([2, 64, 4096, 4294967296, 3, 7]),
    () => sign * Number(`${r.int(1, r.pick([9, 999999]))}e${r.int(-30, 30)}`),
  );
}

exports['number-text'] = (r) => {
  const value = number(r);
  const method = r.word('toFixed toPrecision toExponential toString');
  const digits = r.pick([undefined, r.int(0, 4), r.int(0, 21), r.int(2, 36), r.int(-1, 101)]);
  return [[value, method, digits], () => value[method](digits)];
};

const PIECES = [...'0011259..ee+-_ xobnfdEZ', '0x', '0b', 'Infinity', '\n', '\u00a0', '\ufeff', '\u180e'];

exports['number-parse'] = (r) => {
  const digits = (most) => r.text(1, most, '01234567899');
  const text = r.either(
    () => r.text(0, 6, PIECES),
    () => r.text(0, 1, PIECES) + number(r) + r.text(0, 2, PIECES),
    () => `${r.pick(['', '-', '0x'])}${digits(40)}`,
    () => `${digits(20)}.${digits(25)}e${r.int(-345, 310)}`,
  );
  const radix = r.pick([undefined, undefined, 10, 16, r.int(-1, 37)]);
  const method = r.word('Number parseFloat parseInt parseInt BigInt JSON');
  const parse = method === 'JSON' ? (json) => JSON.parse(json) : globalThis[method];
  return [[method, text, radix], () => parse(text, radix)];
};

exports['number-intl'] = (r) => {
  const style = r.either(
    () => ({}),
    () => ({ style: 'percent' }),
    () => ({
      style: 'currency',
      currency: r.word('USD EUR JPY GBP INR CHF KWD usd'),
      ...r.options(4, { currencyDisplay: 'code name narrowSymbol', currencySign: 'accounting' }),
    }),
    () => ({
      style: 'unit',
      unit: r.word('meter byte megabyte kilometer-per-hour celsius day percent'),
      ...r.options(2, { unitDisplay: 'long narrow' }),
    }),
  );
  const options = {
    ...style,
    ...r.options(4, { minimumFractionDigits: [0, 1, 2], maximumFractionDigits: [0, 1, 2, 6, 20] }),
    ...r.options(10, {
      minimumIntegerDigits: [2, 5],
      minimumSignificantDigits: [1, 3],
      maximumSignificantDigits: [1, 3, 21],
      notation: 'compact compact scientific engineering',
      compactDisplay: 'long',
      useGrouping: [false, true, 'min2', 'always'],
      signDisplay: 'always never exceptZero negative',
      roundingMode: 'ceil floor expand trunc halfCeil halfFloor halfTrunc halfEven',
      trailingZeroDisplay: 'stripIfInteger',
    }),
    ...r.options(30, {
      roundingPriority: 'morePrecision lessPrecision',
      roundingIncrement: [5, 50],
      numberingSystem: 'latn arab deva',
    }),
  };
  const [locale, end] = [r.word(LOCALES), r.int(0, 5000)];
  const value = r.oneIn(12) ? BigInt(r.bits()) ** 3n : number(r);
  const method = r.word('format format toLocaleString formatToParts formatRange resolvedOptions');
  const run = () =>
    method === 'toLocaleString'
      ? value.toLocaleString(locale, options)
      : new Intl.NumberFormat(locale, options)[method](value, end);
  return [[locale, options, method, value, end], run];
};
