// The built-ins that Gyre corrects still look and behave like built-ins.
// Env: TZ=Europe/Berlin
const { inspect } = require('util');

for (const type of [Date, BigInt, Intl.DateTimeFormat, Intl.NumberFormat]) {
  const { writable, configurable } = Object.getOwnPropertyDescriptor(type, 'prototype');
  console.log(`${type}`, type.length, type.prototype.constructor === type, writable, configurable);
  console.log(Object.getOwnPropertyNames(type).sort().join(), Object.keys(type.prototype));
}
console.log(Number.parseInt === parseInt, Date.prototype.setHours.length, typeof Date());

class Day extends Date {}
class Format extends Intl.DateTimeFormat {}
console.log(new Day('12/25/2024'), new Day(2024, 11) instanceof Day, new Format() instanceof Format);
console.log(Intl.NumberFormat('en', {}).format(1e3), Intl.DateTimeFormat('en').format(0));
console.log(new Date(new Date(5)), new Date({ valueOf: () => '1/2/2003' }), new Date(null));

const invalid = new Date(NaN);
console.log(`${invalid}`, invalid.getHours(), invalid.setHours(1), invalid.toLocaleString());
console.log(invalid.setFullYear(2020), invalid.setYear(99), invalid.getYear(), invalid.setDate());
console.log(parseInt('0x32879816962219993607762382'), (0.1).toString(3), BigInt('\u00a07'));

for (const misuse of [
  () => Date.prototype.getHours.call({}),
  () => new Date.parse(),
  () => new BigInt(1),
  () => (0.5).toString(37),
  () => new Date(0).toLocaleString('en', { timeZone: 'Mars/Olympus' }),
  () => new Date(0).toLocaleString('en', null),
  () => new Intl.DateTimeFormat('en', { month: 'wide' }),
  () => new Intl.DateTimeFormat('en_US'),
]) {
  try {
    console.log(inspect(misuse()));
  } catch (error) {
    console.log(error.name);
  }
}
