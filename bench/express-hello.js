// Prints its port, and then greets.
'use strict';

const app = require('express')();

app.get('/hello/:name', (request, response) => response.json({ hello: request.params.name }));
const server = app.listen(0, '127.0.0.1', () => console.log(`${server.address().port}`));
