// The labels of the Encoding Standard name the same encodings as in Node, and others none.
// Each table of single bytes, and of pairs that start with one of a few, has Node's characters.
const { createHash } = require('crypto');

const LABELS = `
  unicode-1-1-utf-8 unicode11utf8 unicode20utf8 utf8 x-unicode20utf8 866 cp866 csibm866
  csisolatin2 iso-ir-101 iso8859-2 iso88592 iso_8859-2 iso_8859-2:1987 l2 latin2 iso_8859-3:1988
  iso-ir-109 l3 iso_8859-4:1988 iso-ir-110 csisolatincyrillic cyrillic iso-ir-144 iso_8859-5:1988
  arabic asmo-708 csiso88596e csiso88596i csisolatinarabic ecma-114 iso-8859-6-e iso-8859-6-i
  iso-ir-127 iso_8859-6:1987 csisolatingreek ecma-118 elot_928 greek greek8 iso-ir-126
  iso_8859-7:1987 sun_eu_greek csiso88598e csisolatinhebrew hebrew iso-8859-8-e iso-ir-138
  iso_8859-8:1988 visual csiso88598i logical csisolatin6 iso-ir-157 iso885910 l6 latin6 iso885913
  iso8859-14 csisolatin9 iso_8859-15 l9 latin9 iso-8859-16 cskoi8r koi koi8 koi8_r koi8-ru
  csmacintosh mac x-mac-roman dos-874 iso-8859-11 iso8859-11 iso885911 tis-620 cp1250 x-cp1251
  ansi_x3.4-1968 ansi_x304-1968 ascii cp819 csisolatin1 ibm819 iso-8859-1 iso-ir-100 iso88591
  iso-88591 iso_8859-1:1987 l1 us-ascii x-cp1252 csisolatin5 iso-8859-9 iso-ir-148
  iso_8859-9:1989 l5 x-cp1258 x-mac-ukrainian chinese csgb2312 csiso58gb231280 gb_2312 gb_2312-80
  iso-ir-58 x-gbk big5-hkscs cn-big5 csbig5 x-x-big5 cseucpkdfmtjapanese x-euc-jp csiso2022jp
  csshiftjis ms932 ms_kanji shift-jis sjis windows-31j x-sjis cseuckr csksc56011987 iso-ir-149
  korean ks_c_5601-1987 ks_c_5601-1989 ksc5601 ksc_5601 windows-949 csiso2022kr hz-gb-2312
  iso-2022-cn iso-2022-kr unicodefffe csunicode iso-10646-ucs-2 ucs-2 unicode unicodefeff utf-16
  utf-32 cp437 ms936 LATIN1`;

function encodingOf(label) {
  try {
    return new TextDecoder(label).encoding;
  } catch (error) {
    return error.code;
  }
}

const labels = [...LABELS.trim().split(/\s+/), ' \tutf-8\n', '', '\u212Aoi8-r'];
for (const [encoding, group] of Map.groupBy(labels, encodingOf)) {
  console.log(encoding, JSON.stringify(group));
  if (encoding.startsWith('ERR_')) continue;
  const bytes = [0x20, 0x81, 0xa1, 0xad, 0xc6, 0xf9].flatMap((lead) =>
    Array.from({ length: 256 }, (_, trail) => [lead, trail, 0x20]).flat(),
  );
  const text = new TextDecoder(encoding).decode(Uint8Array.from(bytes));
  console.log(createHash('sha1').update(text).digest('hex'));
}
