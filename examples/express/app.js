// An ordinary Express application, but for one module: 'stock' is a Java object.
'use strict';

const { once } = require('events');
const express = require('express');
const stock = require('stock');

const app = express();
app.use(express.json());

app.get('/items/:name', async (request, response) => {
  const item = await stock.find(request.params.name);
  if (item) response.json(item);
  else response.status(404).json({ error: 'no such item' });
});

app.post('/items/:name/reservations', async (request, response) => {
  const count = request.body?.count;
  if (!Number.isInteger(count) || count < 1 || count > 1000) {
    return response.status(400).json({ error: 'count must be a whole number from 1 to 1000' });
  }
  try {
    response.status(201).json(await stock.reserve(request.params.name, count));
  } catch (refusal) {
    response.status(409).json({ error: refusal.message });
  }
});

exports.listen = async function listen(port) {
  const server = app.listen(port, '127.0.0.1');
  await once(server, 'listening');
  return server.address().port;
};
