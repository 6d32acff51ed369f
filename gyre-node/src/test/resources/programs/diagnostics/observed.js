// Observers hear of HTTP exchanges and of the collector.
const http = require('http');
const observer = new PerformanceObserver((list) => {
  for (const { name, detail } of list.getEntriesByType('http')) console.log(name, detail.req.method, detail.res.statusCode);
  if (list.getEntriesByName('HttpClient').length > 0) collect();
});
observer.observe({ type: 'http' });
const server = http.createServer((request, response) => response.writeHead(204).end()).listen(0, '127.0.0.1', () => {
  http.get({ host: '127.0.0.1', port: server.address().port }, (response) => response.resume().on('end', () => server.close()));
});
function collect() {
  const litter = setInterval(() => { for (let i = 0; i < 20; i++) new ArrayBuffer(4e6); });
  new PerformanceObserver((list, self) => {
    const [{ entryType, detail, duration }] = list.getEntries();
    console.log(entryType, typeof detail.kind, duration >= 0);
    self.disconnect();
    clearInterval(litter);
  }).observe({ type: 'gc' });
}
