import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** The path of a PEM file with a new key and a certificate for 127.0.0.1. It is removed on exit. Needs `openssl`. */
export function makeCertificate() {
  const folder = mkdtempSync(join(tmpdir(), 'bench-tls-'));
  process.on('exit', () => rmSync(folder, { recursive: true }));
  const pem = join(folder, 'mock.pem');
  const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', pem];
  const subject = ['-subj', '/CN=127.0.0.1', '-addext', 'subjectAltName=IP:127.0.0.1,DNS:localhost'];
  execFileSync('openssl', ['req', '-x509', '-days', '1', ...key, ...subject, '-out', pem], { stdio: 'pipe' });
  return pem;
}
