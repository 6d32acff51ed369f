// Hello, World! on Express, with its defaults. The argument is the port.
'use strict';

const app = require('express')();

app.get('/', (_request, response) => response.type('text').send('Hello, World!'));
app.listen(Number(process.argv[2]), '127.0.0.1');
