// TextDecoder in every encoding, and StringDecoder, on bytes that arrive in pieces.
'use strict';

const { StringDecoder } = require('string_decoder');

const SINGLE_BYTE =
  'ibm866 iso-8859-2 iso-8859-3 iso-8859-4 iso-8859-5 iso-8859-6 iso-8859-7 iso-8859-8 ' +
  'iso-8859-8-i iso-8859-10 iso-8859-13 iso-8859-14 iso-8859-15 iso-8859-16 koi8-r koi8-u ' +
  'macintosh windows-874 windows-1250 windows-1251 windows-1252 windows-1253 windows-1254 ' +
  'windows-1255 windows-1256 windows-1257 windows-1258 x-mac-cyrillic x-user-defined replacement';
const MULTI_BYTE = 'utf-8 utf-16le utf-16be gbk gb18030 big5 euc-jp iso-2022-jp shift_jis euc-kr';
const SEQUENCES = (
  'efbbbf fffe feff e282ac f09f9880 eda080 c080 f4908080 3dd8 00de d83d de00 0a 0d 0e 0f 1b 8e 8f ' +
  '1b2842 1b284a 1b2849 1b2440 1b2442 1b242844 1b2441 1b24 1b28 1b4e 1b2e41 80 ff 00 7f'
).split(' ');

function pieces(r) {
  const bytes = r.list(0, 6, () =>
    r.either(
      () => [r.int(0, 255)],
      () => [r.int(0x21, 0x7e), r.int(0x21, 0x7e)],
      () => [r.int(0xa1, 0xfe), r.int(0xa1, 0xfe)],
      () => [r.int(0x81, 0xfe), r.int(0x40, 0xfe)],
      () => [r.pick([0x81, 0x84, 0x90, 0xe3]), r.int(0x30, 0x39), r.int(0x81, 0xfe), r.int(0x30, 0x39)],
      () => [...Buffer.from(r.pick(SEQUENCES), 'hex')],
      () => [...Buffer.from(r.pick(SEQUENCES), 'hex')],
    ),
  );
  const rest = bytes.flat();
  const cut = r.list(0, 3, () => rest.splice(0, r.int(0, 4)));
  return [...cut, rest].map((piece) => Buffer.from(piece).toString('hex'));
}

exports['text-decoder'] = (r) => {
  const label = r.word(r.oneIn(4) ? SINGLE_BYTE : MULTI_BYTE);
  const options = r.options(4, { fatal: [true], ignoreBOM: [true] });
  const calls = [...pieces(r), ...(r.oneIn(4) ? pieces(r) : [])].map((hex) => [hex, !r.oneIn(6)]);
  calls.at(-1)[1] = false;
  const run = () => {
    const decoder = new TextDecoder(label, options);
    return calls.map(([hex, stream]) => {
      try {
        return decoder.decode(Buffer.from(hex, 'hex'), { stream });
      } catch (error) {
        return { code: error.code };
      }
    });
  };
  return [[label, options, calls], run];
};

exports['string-decoder'] = (r) => {
  const encoding = r.word('utf8 utf8 utf8 utf16le utf16le latin1 ascii base64 base64url hex');
  const hexes = pieces(r);
  const run = () => {
    const decoder = new StringDecoder(encoding);
    const texts = hexes.map((hex) => decoder.write(Buffer.from(hex, 'hex')));
    return [...texts, decoder.end(), Buffer.from(hexes.join(''), 'hex').toString(encoding)];
  };
  return [[encoding, hexes], run];
};
