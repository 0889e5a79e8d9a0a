import {
  type Agent,
  type AgentOptions,
  createAgent,
  defineTool,
  type LlmProvider,
  memoryStore,
  type SessionStore,
  sleep,
  textOf,
} from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import type { Runner } from '../runner.js';
import { waitTools } from '../wait-tools.js';

/** How to make the runners of one check. */
export interface RunnerSetup {
  /** An empty store, which all the check's runners share. Default: a memory store. */
  store?(): SessionStore | Promise<SessionStore>;
  /** A runner that is not working yet. Those of one check have agents of one name, which no other check uses. */
  runner(agent: Agent): Runner | Promise<Runner>;
}

const PATIENCE_MS = 30_000;

/** Compares as JSON text. */
export function same(actual: unknown, expected: unknown, what: string): void {
  const [got, wanted] = [actual, expected].map((value) => JSON.stringify(value));
  if (got !== wanted) throw new Error(`${what}: expected ${wanted}, got ${got}`);
}

/** The code that a call rejects with. */
export async function codeOf(call: Promise<unknown>): Promise<unknown> {
  return call.then(
    () => 'no error',
    (thrown) => thrown.code ?? thrown,
  );
}

export async function until(what: string, holds: () => unknown): Promise<void> {
  for (const last = Date.now() + PATIENCE_MS; !(await holds()); await sleep(10)) {
    if (Date.now() > last) throw new Error(`Waited in vain until ${what}`);
  }
}

/**
 * A store, its runners, and what their agent has done. Its model calls the tool that an input names, as in
 * `pay {"usd":5}`, fails on `fail`, streams in two halves on `speak`, and otherwise repeats the last message.
 */
export class World {
  /** The tools with effects that ran, and what the model was sent last in each request. */
  readonly effects: string[] = [];
  readonly heard: string[] = [];
  /** While it is closed, the tool `slow` and the second half of `speak` wait. */
  isOpen = true;
  isModelDown = true;
  readonly #setup: RunnerSetup;
  readonly #store: SessionStore;
  readonly #name = `contract-${crypto.randomUUID()}`;
  readonly #runners: Runner[] = [];
  readonly #working: Promise<void>[] = [];

  private constructor(setup: RunnerSetup, store: SessionStore) {
    this.#setup = setup;
    this.#store = store;
  }

  static async create(setup: RunnerSetup): Promise<World> {
    return new World(setup, await (setup.store ?? memoryStore)());
  }

  async client(options: Partial<AgentOptions> = {}): Promise<Runner> {
    const parts = { name: this.#name, store: this.#store, model: this.#model(), tools: this.#tools(), retries: 0 };
    const runner = await this.#setup.runner(createAgent({ ...parts, ...options }));
    this.#runners.push(runner);
    return runner;
  }

  async worker(options?: Partial<AgentOptions>): Promise<Runner> {
    const runner = await this.client(options);
    const working = runner.work();
    working.catch(() => {});
    this.#working.push(working);
    return runner;
  }

  async close(): Promise<void> {
    this.isOpen = true;
    await Promise.all(this.#runners.map((runner) => runner.stop()));
    await Promise.all(this.#working);
  }

  async #gate(signal: AbortSignal | undefined): Promise<void> {
    while (!this.isOpen) await sleep(5, signal);
  }

  #tools() {
    const effect = (name: string, needsApproval = false) =>
      defineTool({
        name,
        description: 'Has an effect.',
        input: { type: 'object' },
        needsApproval,
        execute: async (_, { signal, progress }) => {
          this.effects.push(name);
          progress('half');
          if (name === 'slow') await this.#gate(signal);
          return `${name} done`;
        },
      });
    return [effect('pay', true), effect('slow'), ...waitTools()];
  }

  #model(): LlmProvider {
    const scripted = scriptedModel(({ messages }) => {
      const last = messages.at(-1);
      const said = textOf(last?.content ?? []);
      this.heard.push(said);
      if (said === 'fail' && this.isModelDown) throw new Error('The model is down.');
      if (said.includes('Wait for it again')) return { calls: [{ name: 'wait_for_event', args: { name: 'paid' } }] };
      const [, name, args = '{}'] = /^(pay|slow|wait|wait_for_event)(?: (\{.*))?$/.exec(said) ?? [];
      if (name && last?.role === 'user') return { calls: [{ name, args: JSON.parse(args) }] };
      return said === 'speak' ? 'One, two, three, four.' : `Heard: ${said}`;
    });
    return {
      ...scripted,
      generate: async (request, options) => {
        const reply = await scripted.generate(request, { ...options, onDelta: undefined });
        const text = textOf(reply.content);
        if (!text.startsWith('One')) return reply;
        options?.onDelta?.({ type: 'text-delta', text: text.slice(0, 9) });
        await this.#gate(options?.signal);
        options?.onDelta?.({ type: 'text-delta', text: text.slice(9) });
        return reply;
      },
    };
  }
}
