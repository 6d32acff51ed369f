// How a client judges each chain, and a server a client's. Needs the openssl command.
const { execSync } = require('child_process');
const { X509Certificate } = require('crypto');
const { once } = require('events');
const fs = require('fs');
const tls = require('tls');

const CA = 'basicConstraints=critical,CA:TRUE';
const HOST = 'subjectAltName=DNS:www.a.test';
const PAST = '-startdate 20190101000000Z -enddate 20200101000000Z';
const FUTURE = '-startdate 20900101000000Z -enddate 20910101000000Z';
const read = (...names) => names.map((name) => fs.readFileSync(name, 'latin1')).join('');

const script = [
  `printf '[ca]\\ndefault_ca=d\\n[d]\\ndatabase=db\\nrand_serial=yes\\nnew_certs_dir=.\\nunique_subject=no\\n' >cnf`,
  `printf 'default_md=sha256\\ndefault_days=9\\ndefault_crl_days=9\\npolicy=p\\n[p]\\ncommonName=supplied\\n' >>cnf`,
  `printf '[users]\\nissuingDistributionPoint=critical,@u\\n[u]\\nonlyuser=TRUE\\n' >>cnf`,
  `printf '[far]\\nissuingDistributionPoint=critical,@f\\n[f]\\nfullname=URI:http://a.test/2\\n' >>cnf`,
  `printf '[odd]\\n1.2.3.4=critical,DER:0500\\n' >>cnf; : >db`,
];
const by = (issuer) => `-batch -config cnf -cert ${issuer}.pem -keyfile ${issuer}.key`;
function issue(name, issuer, extensions, { flags = '', subject = name, key } = {}) {
  const signer = issuer ? by(issuer) : `-batch -config cnf -selfsign -keyfile ${name}.key`;
  script.push(
    `openssl req -newkey ${key ?? 'ec -pkeyopt ec_paramgen_curve:P-256'} -nodes -keyout ${name}.key -subj /CN=${subject} -out csr`,
    `printf '%s\\n' ${extensions.map((line) => `'${line}'`).join(' ')} >ext`,
    `openssl ca ${signer} -notext -in csr -extfile ext ${flags} -out ${name}.pem`,
  );
}
const crl = (name, issuer, flags = '') =>
  script.push(`openssl ca ${by(issuer)} -gencrl ${flags} -out ${name}.crl`);
const mark = (name, from, flags) => script.push(`openssl x509 -in ${from}.pem ${flags} -out ${name}.pem`);

issue('root', null, [CA]);
issue('twin', null, [CA], { subject: 'root' });
issue('good', 'root', [HOST]);
issue('deputy', 'root', [CA]);
issue('deep', 'deputy', [HOST]);
const LEAVES = {
  sha1: [[HOST], { flags: '-md sha1' }],
  small: [[HOST], { key: 'rsa:1024' }],
  early: [[HOST], { flags: FUTURE }],
  usage: [[HOST, 'keyUsage=critical,cRLSign']],
  clients: [[HOST, 'extendedKeyUsage=clientAuth']],
  netscape: [[HOST, 'nsCertType=client']],
  critical: [[HOST, '1.2.3.4=critical,DER:0500']],
  wildcard: [['subjectAltName=DNS:*.a.test']],
  toowild: [['subjectAltName=DNS:*.*.test'], { subject: 'www.a.test' }],
};
for (const [name, rest] of Object.entries(LEAVES)) issue(name, 'root', ...rest);
const ROOTS = {
  expired: [[CA], { flags: PAST }],
  ownsha1: [[CA], { flags: '-md sha1' }],
  weak: [[CA], { key: 'rsa:1024' }],
  plain: [['basicConstraints=CA:FALSE']],
  unsigning: [[CA, 'keyUsage=digitalSignature']],
  mail: [[CA, 'extendedKeyUsage=emailProtection']],
  within: [[CA, 'nameConstraints=critical,permitted;DNS:.a.test']],
  outside: [[CA, 'nameConstraints=critical,permitted;DNS:.b.test']],
  excluded: [[CA, 'nameConstraints=critical,excluded;DNS:.a.test']],
};
for (const [name, rest] of Object.entries(ROOTS)) {
  issue(name, null, ...rest);
  issue(`under-${name}`, name, [HOST]);
}
issue('common', 'outside', ['basicConstraints=CA:FALSE'], { subject: 'www.a.test' });
issue('short', null, [`${CA},pathlen:0`]);
issue('extra', 'short', [CA]);
issue('long', 'extra', [HOST]);
issue('stale', null, [HOST], { flags: PAST });
mark('rejected', 'root', '-addreject serverAuth');
mark('for-mail', 'root', '-addtrust emailProtection');
mark('vouched', 'deputy', '-addtrust serverAuth');
crl('fresh', 'root');
crl('old', 'root', '-crl_lastupdate 20200101000000Z -crl_nextupdate 20200201000000Z');
crl('coming', 'root', '-crl_lastupdate 20900101000000Z -crl_nextupdate 20900201000000Z');
crl('forged', 'twin');
for (const name of ['users', 'far', 'odd']) crl(name, 'root', `-crlexts ${name}`);
script.push(`openssl ca ${by('root')} -revoke good.pem`);
crl('revoking', 'root');
execSync(`set -e\n${script.join('\n')}`, { stdio: 'pipe' });

const own = (names) => ({
  key: read(`${names[0]}.key`),
  cert: read(...names.map((name) => `${name}.pem`)),
  ciphers: 'DEFAULT:@SECLEVEL=0',
});

async function connect(ofServer, ofClient) {
  const server = tls.createServer({ ...ofServer, rejectUnauthorized: false });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const place = { port: server.address().port, host: '127.0.0.1', servername: 'www.a.test' };
  const client = tls.connect({ ...place, rejectUnauthorized: false, ...ofClient });
  const [[served]] = await Promise.all([once(server, 'secureConnection'), once(client, 'secureConnect')]);
  for (const socket of [client, served]) socket.on('error', () => {}).destroy();
  server.close();
  return [client, served].map((socket) => socket.authorizationError ?? 'accepted');
}

async function judge(chain, ca, options = {}) {
  const lists = options.crl?.map((name) => read(`${name}.crl`));
  const [verdict] = await connect(own(chain.split(' ')), { ...options, ca: read(`${ca}.pem`), crl: lists });
  console.log(chain, '|', ca, JSON.stringify(options), verdict);
}

(async () => {
  for (const name of ['good', ...Object.keys(LEAVES)]) await judge(name, 'root');
  for (const name of Object.keys(ROOTS)) await judge(`under-${name}`, name);
  for (const ca of ['twin', 'rejected', 'for-mail']) await judge('good', ca);
  await judge('common', 'outside');
  await judge('long extra', 'short');
  await judge('stale', 'root');
  await judge('deep deputy', 'root');
  await judge('deep deputy root', 'short');
  await judge('deep deputy', 'short');
  await judge('deep', 'deputy');
  await judge('deep', 'vouched');
  await judge('deep', 'deputy', { allowPartialTrustChain: true });
  await judge('good', 'good', { allowPartialTrustChain: true });
  await judge('small', 'root', { ciphers: 'DEFAULT:@SECLEVEL=1' });
  await judge('sha1', 'root', { ciphers: 'DEFAULT:@SECLEVEL=1' });
  await judge('sha1', 'root', { ciphers: 'DEFAULT:@SECLEVEL=0' });
  for (const name of ['fresh', 'old', 'coming', 'forged', 'users', 'far', 'odd', 'revoking']) {
    await judge('good', 'root', { crl: [name] });
  }
  await judge('good', 'root', { crl: ['old', 'fresh'] });
  await judge('deep deputy', 'root', { crl: ['fresh'] });

  for (const name of ['clients', 'usage', 'early']) {
    const asking = { ...own(['good']), ca: read('root.pem'), requestCert: true };
    console.log('as a client,', name, (await connect(asking, own([name])))[1]);
  }
  for (const name of ['small', 'sha1']) {
    try {
      tls.createSecureContext({ ...own([name]), ciphers: undefined });
    } catch (error) {
      console.log('as its own,', name, error.code);
    }
  }
  const parsed = (name) => new X509Certificate(read(`${name}.pem`));
  for (const [name, issuer] of [['good', 'root'], ['good', 'twin'], ['under-unsigning', 'unsigning']]) {
    console.log(name, 'issued by', issuer, parsed(name).checkIssued(parsed(issuer)), parsed(issuer).ca);
  }
})();
