// The built kernel through real TLS tunnels and the usual proxy packages, all on loopback. Needs `openssl`.
// Each case is a process of its own, since proxies and trusted certificates are set for a whole process.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { connect } from 'node:net';
import { promisify } from 'node:util';
import { makeCertificate } from '../../../bench/lib/certificate.mjs';

const pem = makeCertificate();
const tls = { key: readFileSync(pem), cert: readFileSync(pem) };
const listen = async (server) => {
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return server.address().port;
};
const reply = JSON.stringify({ choices: [{ message: { content: 'Hello' }, finish_reason: 'stop' }] });
const port = await listen(
  https.createServer(tls, (request, response) => request.resume().on('end', () => response.end(reply))),
);

let tunnels = 0;
function tunnel(request, socket) {
  assert.equal(request.url, `127.0.0.1:${port}`);
  assert.equal(request.headers.authorization, undefined);
  tunnels++;
  socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
  socket.pipe(connect(port, '127.0.0.1').on('error', () => {})).pipe(socket);
}
const proxy = `http://127.0.0.1:${await listen(http.createServer().on('connect', tunnel))}`;
const tlsProxy = `https://127.0.0.1:${await listen(https.createServer(tls).on('connect', tunnel))}`;

async function ask(env, setUp = '') {
  tunnels = 0;
  const script = `import https from 'node:https';
    import { resolveModel } from '@x/agent-base/providers';
    ${setUp};
    const model = resolveModel('compatible/m', { baseURL: 'https://127.0.0.1:${port}/v1', apiKey: 'test-key' });
    const ask = () => model.generate({ messages: [{ role: 'user', content: [{ type: 'text', text: 'Hi' }] }] });
    console.log(await ask().then(ask).then((reply) => reply.content[0].text, (error) => error.message));`;
  const options = { cwd: import.meta.dirname, env: { NODE_EXTRA_CA_CERTS: pem, ...env }, timeout: 60_000 };
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script], options);
  return stdout.trim();
}

const undici = (dispatcher) => `const u = await import('undici'); u.setGlobalDispatcher(new u.${dispatcher})`;
const agent = `https.globalAgent = new (await import('https-proxy-agent')).HttpsProxyAgent('${proxy}')`;
const trust = `https.globalAgent.options.ca = process.getBuiltinModule('node:fs').readFileSync(${JSON.stringify(pem)})`;
// A name, the environment, what the application does, and the fewest and most tunnels for two requests.
for (const [name, env, setUp, least, most = least] of [
  ['HTTPS_PROXY', { HTTPS_PROXY: proxy }, '', 1],
  ['https_proxy, itself over TLS', { https_proxy: tlsProxy }, '', 1],
  ['NO_PROXY', { HTTPS_PROXY: proxy, NO_PROXY: '127.0.0.1' }, '', 0],
  ['NODE_USE_ENV_PROXY', { HTTPS_PROXY: proxy, NODE_USE_ENV_PROXY: '1' }, '', 1],
  ["the global agent's CA", { HTTPS_PROXY: tlsProxy, NODE_EXTRA_CA_CERTS: '' }, trust, 1],
  ['https-proxy-agent', {}, agent, 1, 2],
  ["undici's ProxyAgent", {}, undici(`ProxyAgent('${proxy}')`), 1, 2],
  ["undici's plain Agent", { HTTPS_PROXY: proxy }, undici('Agent()'), 1],
  ["fetch's own dispatcher", { HTTPS_PROXY: proxy }, `await fetch('https://127.0.0.1:${port}')`, 1],
]) {
  assert.equal(await ask(env, setUp), 'Hello', name);
  assert(tunnels >= least && tunnels <= most, `${name}: ${tunnels} tunnels`);
}
assert.match(await ask({ HTTPS_PROXY: proxy, NODE_EXTRA_CA_CERTS: '' }), /self-signed certificate.*through the proxy/);
console.log(`Proxies work on Node ${process.versions.node}.`);
