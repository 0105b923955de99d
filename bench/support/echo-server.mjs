// The floor: a bare server, on the socket that its argument names, that sends each body back.
import { createServer } from 'node:http';

createServer((request, response) => {
  const chunks = [];
  request.on('data', (chunk) => chunks.push(chunk)).on('end', () => response.end(Buffer.concat(chunks)));
}).listen(process.argv[2], () => console.log('ready'));
