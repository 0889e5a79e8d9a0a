// Installs each peer's minimal package set in a temp dir and reports its size.
// Usage: node footprint.mjs [--only a,b] [--add name=spec[,spec]] [--json file]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { peers, pinned } from './lib/registry.mjs';

const { values: opts } = parseArgs({
  options: { only: { type: 'string' }, add: { type: 'string', multiple: true, default: [] }, json: { type: 'string' } },
});

const installs = Object.entries({ ...peers, 'zod-alone': ['zod'] })
  .filter(([name]) => !opts.only || opts.only.split(',').includes(name))
  .map(([name, packages]) => [name, packages.map((p) => (p in pinned ? `${p}@${pinned[p]}` : p))]);
for (const entry of opts.add) {
  const at = entry.indexOf('=');
  installs.push([entry.slice(0, at), entry.slice(at + 1).split(',')]);
}

function measure(specs) {
  const dir = mkdtempSync(join(tmpdir(), 'footprint-'));
  try {
    writeFileSync(join(dir, 'package.json'), '{"private":true}');
    const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--prefer-offline'];
    execFileSync('npm', ['install', ...flags, ...specs], { cwd: dir, stdio: 'pipe', timeout: 240_000 });
    const root = join(dir, 'node_modules');
    const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((f) => f.isFile());
    const bytes = files.reduce((sum, f) => sum + statSync(join(f.parentPath, f.name)).size, 0);
    const packages = Object.keys(JSON.parse(readFileSync(join(root, '.package-lock.json'))).packages).length;
    return { packages, files: files.length, MB: +(bytes / 1e6).toFixed(1) };
  } catch (error) {
    return {
      error: String(error.stderr || error.message)
        .trim()
        .slice(0, 400),
    };
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

const results = Object.fromEntries(installs.map(([name, specs]) => [name, measure(specs)]));
console.table(results);
if (opts.json) writeFileSync(opts.json, `${JSON.stringify(results, null, 2)}\n`);
