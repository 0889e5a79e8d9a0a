import { once } from 'node:events';
import { createServer, type IncomingMessage, request } from 'node:http';
import { type AddressInfo, connect, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

/** A loopback proxy for the current test. Whatever it is asked for, it reaches only the loopback port `port`. */
export async function serveProxy(port: number, answer: number | 'nothing' = 200) {
  const asked: IncomingMessage[] = [];
  const tunnels: Socket[] = [];
  const server = createServer((incoming, response) => {
    asked.push(incoming);
    if (answer !== 200) return void response.writeHead(Number(answer)).end();
    const { method, headers, url: path } = incoming;
    const forward = request({ host: '127.0.0.1', port, method, headers, path, agent: false }, (reply) => {
      reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers));
    });
    incoming.pipe(forward);
  });
  server.on('connect', (incoming, socket: Socket) => {
    asked.push(incoming);
    tunnels.push(socket.on('error', () => {}));
    if (answer === 'nothing') return void socket.resume().on('end', () => socket.destroy());
    socket.write(`HTTP/1.1 ${answer} Answer\r\n\r\n`);
    if (answer === 200) socket.pipe(connect(port, '127.0.0.1').on('error', () => {})).pipe(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
    for (const socket of tunnels) socket.destroy();
  });
  return { host: `127.0.0.1:${(server.address() as AddressInfo).port}`, asked, tunnels };
}
