// The program of a sandbox thread. It holds the machines of many scripts, and runs one job at a time.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { Machine } from './sandbox/machine.js';
import { type Job, THREAD_MARK, type Turn } from './sandbox/protocol.js';

declare const WebAssembly: { Module: new (bytes: Uint8Array) => object };

function serve(port: MessagePort): void {
  const wasm = new WebAssembly.Module(
    readFileSync(createRequire(import.meta.url).resolve('quickjs-wasi/quickjs.wasm')),
  );
  const machines = new Map<number, Machine>();

  port.on('message', async ({ script, inputs }: Job) => {
    let turn: Turn | undefined;
    for (const input of inputs) {
      if (input.type === 'start') machines.set(script, await Machine.create(wasm, input));
      turn = machines.get(script)?.step(input);
      if (turn?.ending) break;
    }
    if (turn) port.postMessage(turn);
    if (turn && !turn.ending) return;
    machines.get(script)?.dispose();
    machines.delete(script);
  });
  port.postMessage('ready');
}

if (parentPort && workerData === THREAD_MARK) serve(parentPort);
