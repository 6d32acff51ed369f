// Parsing and formatting of dates, in a zone that each case sets through process.env.TZ.
'use strict';

const LOCALES = require('./locales');

const ZONES =
  'UTC America/Los_Angeles America/New_York America/Sao_Paulo America/St_Johns America/Asuncion ' +
  'America/Caracas Europe/London Europe/Dublin Europe/Paris Europe/Amsterdam Europe/Moscow ' +
  'Europe/Lisbon Africa/Casablanca Africa/Monrovia Africa/Cairo Asia/Kolkata Asia/Kathmandu ' +
  'Asia/Tehran Asia/Tokyo Asia/Almaty Asia/Manila Australia/Lord_Howe Pacific/Apia ' +
  'Pacific/Chatham Etc/GMT+5 US/Pacific';
const POSIX_ZONES = 'GMT+3 UTC-9 EST5 JST-9 EST5EDT :Asia/Seoul Nowhere/Land';
const MONTHS = 'Jan feb MAR April May june Jul Aug Sept Oct November Dec Marx';
const WORDS =
  'Mon Tuesday sat, T t Z z UT UTC GMT gmt EST EDT CST CDT MST MDT PST PDT CET am PM a.m. at of ' +
  'th (note) (a(b)c) ( ) é';
const SIGNS = [...'     --//::..,,++T', ', ', '\t', '\n', '\u00a0', '\u202f', '\0', '_', '\u2028'];

const pad = (number, width = 2) => `${number}`.padStart(width, '0');
const localZone = (r) => r.word(r.oneIn(8) ? POSIX_ZONES : ZONES);

function inZone(zone, input, run) {
  const set = () => (process.env.TZ = zone);
  return [[zone, ...input], () => set() && run()];
}

function instant(r) {
  const [least, most] = r.pick([
    [1970, 2037],
    [2015, 2030],
    [1900, 2100],
    r.oneIn(3) ? [-271820, 275759] : [-50, 2500],
  ]);
  const day = Math.floor((r.int(least, most) - 1970) * 365.2425) + r.int(0, 364);
  return day * 864e5 + r.int(0, 864e5 - 1);
}

function offset(r) {
  const [sign, hours, minutes] = [r.word('+ -'), r.int(0, 25), r.pick([0, 0, 30, 45, 60])];
  const forms = [`${pad(hours)}:${pad(minutes)}`, pad(hours) + pad(minutes), pad(hours), hours];
  return sign + r.pick(forms);
}

function clock(r) {
  const fields = [r.int(0, 24), r.pick([0, r.int(0, 60)]), r.pick([0, r.int(0, 60)])];
  const text = fields.slice(0, r.int(2, 3)).map((field) => pad(field, r.oneIn(9) ? 1 : 2));
  return text.join(':') + (r.oneIn(3) ? `.${r.text(1, 12, '0001234569')}` : '');
}

function isoText(r) {
  const year = r.oneIn(8) ? r.word('+ -') + pad(r.pick([0, r.int(0, 280000)]), 6) : r.int(0, 2100);
  const date = [pad(year, 4), pad(r.int(0, 13)), pad(r.int(0, 32))].slice(0, r.pick([1, 2, 3, 3]));
  const zone = r.pick(['', '', 'Z', 'z', offset(r), ` ${offset(r)}`, ' UTC']);
  return date.join('-') + (r.oneIn(4) ? '' : r.pick('TTTt ') + clock(r) + zone);
}

function looseText(r) {
  const year = r.pick([r.int(1900, 2100), r.int(1900, 2100), pad(r.int(0, 99))]);
  const [month, day, name] = [r.int(1, 12), r.int(1, 31), r.word(MONTHS)];
  const date = r.pick([
    [month, day, year].join(r.pick('/-. ')),
    [year, month, day].join(r.pick('/-. ')),
    [day, name, year].join(r.pick('- /')),
    `${name} ${day}, ${year}`,
    `${name} ${year}`,
  ]);
  const zone = r.pick(['', r.word('UTC GMT EST PDT Z'), `GMT${offset(r)}`, offset(r)]);
  const time = `${clock(r)}${r.pick(['', '', ' AM', ' pm'])} ${zone}`;
  return r.pick(['', '', 'Sun, ', 'Friday ']) + date + r.pick(['', ` ${time}`, `, ${time} (x)`]);
}

const token = (r) =>
  r.either(
    () => pad(r.int(0, r.pick([12, 31, 99, 2100, 4e9])), r.pick([1, 1, 2, 4])),
    () => `${r.int(0, 31)}`,
    () => r.word(r.oneIn(2) ? MONTHS : WORDS),
    () => r.pick(SIGNS),
    () => r.pick([clock(r), offset(r)]),
  );

exports['date-parse'] = (r) => {
  const soup = () => r.list(1, 6, () => token(r) + r.pick(['', ' ', r.pick(SIGNS)])).join('');
  let text = r.either(() => isoText(r), () => looseText(r), soup);
  if (r.oneIn(3)) {
    const at = r.pick([0, text.length, r.int(0, text.length)]);
    text = text.slice(0, at) + token(r) + text.slice(at + r.int(0, 1));
  }
  return inZone(localZone(r), [text], () => [Date.parse(text), +new Date(text)]);
};

exports['date-text'] = (r) => {
  const time = instant(r);
  const method = r.word(
    'toString toString toDateString toTimeString toUTCString toISOString toLocaleString ' +
      'toLocaleDateString toLocaleTimeString getTimezoneOffset getHours getDay',
  );
  return inZone(localZone(r), [time, method], () => new Date(time)[method]());
};

/** The small hours of the days on which clocks change, where a time can be skipped or repeated. */
exports['date-fields'] = (r) => {
  const year = r.pick([r.int(1880, 2040), r.int(2000, 2030), r.int(-99, 9999)]);
  const [month, hour, minute] = [r.pick([2, 3, 8, 9, 10, r.int(-3, 14)]), r.int(-1, 3), r.int(0, 59)];
  const [setter, value] = [r.word('setHours setDate setMonth setMinutes setFullYear'), r.int(-2, 40)];
  return inZone(localZone(r), [year, month, hour, minute, setter, value], () => {
    const days = Array.from({ length: 31 }, (_, day) => new Date(year, month, day + 1, hour, minute));
    const steps = days.slice(1).map((date, at) => [at, date - days[at] - 864e5, date.getHours()]);
    return [+days[0], steps.filter(([, odd]) => odd !== 0), days[14][setter](value)];
  });
};

const DIGITS = 'numeric 2-digit';
const WIDTHS = 'long short narrow';
const STYLES = 'full long medium short';

exports['date-intl'] = (r) => {
  const fields = r.either(
    () => r.options(2, { dateStyle: STYLES, timeStyle: STYLES }),
    () => r.options(2, { weekday: WIDTHS, year: DIGITS, month: `${DIGITS} ${WIDTHS}`, day: DIGITS }),
    () => r.options(1, { hour: DIGITS, minute: DIGITS }),
    () => r.options(2, { year: DIGITS, month: DIGITS, day: DIGITS, hour: DIGITS, second: DIGITS }),
  );
  const options = {
    ...fields,
    ...r.options(5, {
      timeZone: `${ZONES} +05:30 utc`,
      hour12: [true, false],
      hourCycle: 'h11 h12 h23 h24',
    }),
    ...r.options(16, {
      timeZoneName: 'short long shortOffset longOffset shortGeneric longGeneric',
      era: WIDTHS,
      dayPeriod: WIDTHS,
      fractionalSecondDigits: [1, 2, 3],
      calendar: 'gregory iso8601 japanese buddhist hebrew',
      numberingSystem: 'latn arab',
    }),
  };
  const [locale, time] = [r.word(LOCALES), r.int(0, 2e9) * 1000 + r.int(0, 999)];
  const end = time + r.pick([0, 6e4, 4e7, 4e8, 4e10]);
  const method = r.word(
    'format format formatToParts formatRange resolvedOptions toLocaleString toLocaleDateString ' +
      'toLocaleTimeString',
  );
  return inZone(r.word(ZONES), [locale, options, method, time, end], () =>
    method.startsWith('to')
      ? new Date(time)[method](locale, options)
      : new Intl.DateTimeFormat(locale, options)[method](time, end),
  );
};
