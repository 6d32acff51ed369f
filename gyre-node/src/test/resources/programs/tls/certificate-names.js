// Which hosts, addresses and mailboxes a certificate is for.
const { X509Certificate } = require('crypto');

const certificate = new X509Certificate(require('fs').readFileSync(`${__dirname}/keys/names.pem`));
const hosts = ['exact.test', 'EXACT.test', 'a.wild.test', 'a.b.wild.test', 'wild.test', 'part1.some.test', 'subject.test'];
for (const options of [
  undefined,
  { wildcards: false },
  { partialWildcards: false },
  { multiLabelWildcards: true },
  { subject: 'always' },
]) {
  console.log(hosts.map((host) => certificate.checkHost(host, options) ?? '-').join(' '));
}
console.log(['127.0.0.1', '0:0::1', '10.0.0.1'].map((address) => certificate.checkIP(address)));
console.log(['me@exact.test', 'me@EXACT.test', 'ME@exact.test'].map((it) => certificate.checkEmail(it)));
for (const check of [() => certificate.checkIP('host'), () => certificate.checkHost('a\0b')]) {
  try {
    check();
  } catch (error) {
    console.log(error.code);
  }
}
