import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import type { ExtensionDescriptor } from 'quickjs-wasi';

declare const WebAssembly: { Module: new (bytes: Uint8Array) => object };

/** Each takes time to link, so only a script that names one of its globals gets it. */
const EXTENSIONS = { url: /\bURL/, encoding: /\bText(En|De)coder/, 'structured-clone': /\bstructuredClone/ };
/** The URL extension needs this feature of WebAssembly, which Node 20 has only behind a flag. */
const LACKS_EXTENDED_CONST = process.versions.node.startsWith('20.');

const modules = new Map<string, object>();

function compiled(file: string): object {
  const read = () => readFileSync(createRequire(import.meta.url).resolve(`quickjs-wasi/${file}`));
  const module = modules.get(file) ?? new WebAssembly.Module(read());
  modules.set(file, module);
  return module;
}

export function engine(): object {
  return compiled('quickjs.wasm');
}

export function extensionsFor(code: string): ExtensionDescriptor[] {
  const named = Object.entries(EXTENSIONS).filter(([, globals]) => globals.test(code));
  if (LACKS_EXTENDED_CONST && !modules.has('url.so') && EXTENSIONS.url.test(code)) {
    setFlagsFromString('--experimental-wasm-extended-const');
  }
  return named.map(([name]) => ({ name, wasm: compiled(`${name}.so`) }));
}
