// A page shows the profile that arrived last, not the one that was asked for last.
const http = require('node:http');

let wanted;
let shown;
const server = http.createServer((request, response) => response.end(request.url));

function show(user) {
  wanted = user;
  return new Promise((resolve) => {
    const arrived = (response) => { // RACE
      if (process.argv[2] !== 'fixed' || user === wanted) shown = user;
      response.resume().on('end', resolve);
    };
    http.get({ port: server.address().port, path: `/${user}`, agent: false }, arrived);
  });
}

server.listen(0, () => {
  const first = show('ada');
  setTimeout(async () => {
    await Promise.all([first, show('grace')]);
    console.log(shown);
    server.close();
  }, 150);
});
