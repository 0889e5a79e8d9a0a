// The program of a sandbox thread. It holds the machines of many scripts, and runs one job at a time.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { engine } from './sandbox/engine.js';
import { Machine } from './sandbox/machine.js';
import { emptyTurn, type Job, THREAD_MARK, type Turn } from './sandbox/protocol.js';

function serve(port: MessagePort): void {
  // Compiled before the first job, so that no script is charged for it.
  engine();
  const machines = new Map<number, Machine>();

  port.on('message', async ({ script, inputs }: Job) => {
    let turn: Turn | undefined;
    for (const input of inputs) {
      if (input.type === 'start') machines.set(script, await Machine.create(input));
      turn = machines.get(script)?.step(input);
      if (!turn?.ending) continue;
      // A rebuild can run out of time on an earlier input, whose calls and logs the host has had already.
      if (input !== inputs.at(-1)) turn = emptyTurn(turn.ending);
      break;
    }
    if (turn) port.postMessage(turn);
    if (turn && !turn.ending) return;
    machines.get(script)?.dispose();
    machines.delete(script);
  });
  port.postMessage('ready');
}

if (parentPort && workerData === THREAD_MARK) serve(parentPort);
