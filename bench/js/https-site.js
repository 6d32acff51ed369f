// Node's answer to GET /users/42 over HTTPS. The arguments are those of the Java sites.
const [port, , keyFile] = process.argv.slice(2);
const options = { pfx: require('node:fs').readFileSync(keyFile), passphrase: 'benchmark' };
require('node:https')
  .createServer(options, (request, response) => {
    const id = Number(request.url.split('/').pop());
    response.setHeader('Content-Type', 'application/json');
    response.end(
      JSON.stringify({ id, name: `User ${id}`, email: 'user@example.com', active: true }),
    );
  })
  .listen(Number(port), '127.0.0.1');
