// What each option makes a client offer, or the two ends agree on.
const { once } = require('events');
const fs = require('fs');
const { Duplex } = require('stream');
const tls = require('tls');
const constants = require('constants');

const read = (name) => fs.readFileSync(`${__dirname}/keys/${name}`);

/** The suites with ECDHE, and those of TLS 1.3, which every JDK has. */
const isShared = (id) => /^(130[123]|c0(09|0a|13|14|2[3478bcf]|30)|cca[89])$/.test(id);

const offered = (options) =>
  new Promise((resolve) => {
    const write = (hello) => {
      const at = 44 + hello[43];
      const ids = hello.toString('hex', at + 2, at + 2 + hello.readUInt16BE(at)).match(/.{4}/g);
      resolve(ids.filter(isShared).join(' '));
      setImmediate(() => client.destroy());
    };
    const client = tls.connect({ socket: new Duplex({ read() {}, write }), ...options });
  });

async function agreed(ofServer, ofClient) {
  const own = { key: read('a.test.key'), cert: read('a.test.pem') };
  const server = tls.createServer({ ...own, ...ofServer }, (socket) => socket.on('error', () => {}));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const place = { port: server.address().port, host: '127.0.0.1', servername: 'a.test' };
  const client = tls.connect({ ...place, ca: read('ca.pem'), ...ofClient });
  client.on('OCSPResponse', (response) => console.log('stapled:', response));
  const outcome = await once(client, 'secureConnect').then(() => client.getCipher().name, () => 'refused');
  console.log(JSON.stringify([ofServer, ofClient]), outcome);
  client.destroy();
  server.close();
}

(async () => {
  const lists = `DEFAULT HIGH:!SSLv3:!TLSv1 HIGH:!SSLv3 TLSv1.2 SSLv3 ALL:!RSA ALL:!aRSA ALL:!SHA256:!SHA384
    ALL:!CBC ALL:!SHA1 EECDH+AESGCM:EECDH+CHACHA20 AES128:AES256:@STRENGTH AES256:AES128:+SHA:+aRSA
    AESGCM:-AES128:CHACHA20:AES128 HIGH@SECLEVEL=4 TLS_AES_128_GCM_SHA256 TLS_AES_128_GCM_SHA256:ECDSA+AESGCM`;
  for (const ciphers of [undefined, ...lists.split(/\s+/)]) console.log(ciphers, await offered({ ciphers }));

  const [first, second] = ['ECDHE-ECDSA-AES128-GCM-SHA256', 'ECDHE-ECDSA-AES256-GCM-SHA384'];
  const client = { maxVersion: 'TLSv1.2', ciphers: `${second}:${first}` };
  const server = { ciphers: `${first}:${second}`, honorCipherOrder: false };
  await agreed(server, client);
  await agreed({ ...server, honorCipherOrder: undefined }, client);
  await agreed({ ...server, secureOptions: constants.SSL_OP_CIPHER_SERVER_PREFERENCE }, client);
  await agreed({ secureOptions: constants.SSL_OP_NO_TLSv1_2 }, client);
  await agreed({ secureOptions: constants.SSL_OP_NO_TICKET, dhparam: 'auto' }, { minDHSize: 4096 });
  await agreed({}, { requestOCSP: true, secureOptions: constants.SSL_OP_LEGACY_SERVER_CONNECT });
  await agreed({}, { sigalgs: 'RSA-PSS+SHA256:ECDSA+SHA256' });
  await agreed({}, { sigalgs: 'rsa_pss_rsae_sha256:ed25519' });
  await agreed({ ecdhCurve: 'X25519MLKEM768:P-384' }, { ecdhCurve: 'secp384r1' });
  await agreed({ ecdhCurve: 'P-384' }, { ecdhCurve: 'X25519' });
  tls.DEFAULT_ECDH_CURVE = 'P-384';
  await agreed({}, { ecdhCurve: 'X25519' });

  for (const options of [{ ecdhCurve: 'P-256:none' }, { sigalgs: '' }, { dhparam: true }, { minDHSize: 0 },
    { ciphers: 'DEFAULT@SECLEVEL=9' }, { secureOptions: 'all' }]) {
    try {
      tls.connect({ socket: new Duplex({ read() {} }), ...options });
    } catch (error) {
      console.log(options, error.code);
    }
  }
})();
