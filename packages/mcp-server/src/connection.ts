import {
  CLIENT_CAPABILITIES_META_KEY,
  type InputRequiredResult,
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { cutText, type Question, toolSpec, validate } from '@x/agent-base';
import type { McpCaller, McpRequestContext } from './caller.js';
import type { Catalog } from './catalog.js';
import { toMessages } from './prompts.js';
import { MAX_ROUNDS } from './questions.js';
import { toContents } from './resources.js';
import type { Round } from './rounds.js';
import { progressSender } from './tools/progress.js';
import { contextFor, reportError } from './tools/runner.js';

/** Who the HTTP checks found the client to be. It travels in the SDK's `authInfo.extra`. */
export type Identity = Pick<McpCaller, 'address' | 'user'>;

const CAPABILITIES = {
  tools: { listChanged: true },
  prompts: { listChanged: true },
  resources: { subscribe: true },
  completions: {},
  logging: {},
};
/** The protocol's limit on one answer. */
const MAX_COMPLETIONS = 100;
const MAX_SUBSCRIPTIONS = 10_000;

/** The SDK's server for one session, or on revision 2026-07-28 over HTTP for one request. It only points at the catalog. */
export class Connection extends McpServer {
  readonly #catalog: Catalog;
  /** Absent on revision 2026-07-28, where the SDK keeps the subscriptions. */
  readonly #subscribed: Set<string> | undefined;

  constructor(catalog: Catalog, era: 'legacy' | 'modern') {
    const { name = 'agent-works', version = '0.0.0', instructions } = catalog.definition;
    super({ name, version }, { instructions, inputRequired: { maxRounds: MAX_ROUNDS } });
    this.#catalog = catalog;
    this.#subscribed = era === 'legacy' ? new Set() : undefined;
    this.server.registerCapabilities(CAPABILITIES);
    this.#serveTools();
    this.#servePrompts();
    this.#serveResources();
    this.#serveCompletions();
  }

  /** The SDK checks `Mcp-Param-*` headers against this. */
  override toolInputSchemaJson(name: string): Record<string, unknown> | undefined {
    const tool = this.#catalog.tools.get(name);
    return tool && toolSpec(tool).parameters;
  }

  toolsChanged(): void {
    ignoreDisconnect(this.server.sendToolListChanged());
    ignoreDisconnect(this.server.sendPromptListChanged());
  }

  resourceUpdated(uri: string): void {
    if (this.#subscribed?.has(uri) ?? true) ignoreDisconnect(this.server.sendResourceUpdated({ uri }));
  }

  #serveTools(): void {
    const catalog = this.#catalog;
    this.server.setRequestHandler('tools/list', () => ({ tools: catalog.listedTools }));
    this.server.setRequestHandler('tools/call', ({ params: { name, arguments: args } }, sdk) => {
      const { signal, notify, _meta } = sdk.mcpReq;
      const call = {
        args,
        signal,
        tool: catalog.tools.get(name) ?? unknown('tool', name),
        caller: this.#callerOf(sdk),
        onProgress: progressSender(_meta?.progressToken, notify, catalog.redact),
      };
      return catalog.rounds.run(roundOf(sdk, name, args), (answers) => catalog.run(call, answers));
    });
  }

  #servePrompts(): void {
    const catalog = this.#catalog;
    this.server.setRequestHandler('prompts/list', () => ({ prompts: catalog.listedPrompts }));
    this.server.setRequestHandler('prompts/get', async ({ params: { name, arguments: args = {} } }, sdk) => {
      const prompt = catalog.prompts.get(name) ?? unknown('prompt', name);
      const { input, description } = prompt;
      const checked = input ? await this.#guard(() => validate(input, args)) : { value: args, issues: undefined };
      if (checked.issues) refuse(catalog.redact.failure(`Correct the arguments:\n- ${checked.issues.join('\n- ')}`));
      return this.#runWithQuestions(
        sdk,
        roundOf(sdk, name, args),
        (request) => prompt.get(checked.value as never, request),
        (body) => ({ description, messages: toMessages(body, catalog.redact) }),
      );
    });
  }

  #serveResources(): void {
    const { resources, redact } = this.#catalog;
    const { server } = this;
    server.setRequestHandler('resources/list', () => ({ resources: resources.listed }));
    server.setRequestHandler('resources/templates/list', () => ({ resourceTemplates: resources.listedTemplates }));
    server.setRequestHandler('resources/read', ({ params: { uri } }, sdk) => {
      const { resource, variables } = resources.find(uri);
      return this.#runWithQuestions(
        sdk,
        roundOf(sdk, uri),
        (request) => resource.read(variables, request),
        (body) => toContents(uri, resource, body, redact),
      );
    });
    const subscribed = this.#subscribed;
    if (!subscribed) return;
    server.setRequestHandler('resources/subscribe', ({ params: { uri } }) => {
      resources.find(uri);
      if (subscribed.size >= MAX_SUBSCRIPTIONS) refuse(`A session may hold ${MAX_SUBSCRIPTIONS} subscriptions.`);
      subscribed.add(uri);
      return {};
    });
    server.setRequestHandler('resources/unsubscribe', ({ params: { uri } }) => {
      subscribed.delete(uri);
      return {};
    });
  }

  #serveCompletions(): void {
    const catalog = this.#catalog;
    this.server.setRequestHandler('completion/complete', async ({ params: { ref, argument, context } }) => {
      const { complete = {} } =
        ref.type === 'ref/prompt'
          ? (catalog.prompts.get(ref.name) ?? unknown('prompt', ref.name))
          : (catalog.resources.byUri.get(ref.uri) ?? unknown('resource', ref.uri));
      const suggest = Object.hasOwn(complete, argument.name) ? complete[argument.name] : undefined;
      const all = (await this.#guard(() => suggest?.(argument.value, context?.arguments ?? {}))) ?? [];
      const values = all.slice(0, MAX_COMPLETIONS).map(catalog.redact.text);
      return { completion: { values, total: all.length, hasMore: all.length > values.length } };
    });
  }

  /** Runs a prompt or a resource, which can ask questions as a tool does. */
  #runWithQuestions<Body, Result>(
    sdk: ServerContext,
    round: Round,
    produce: (request: McpRequestContext<unknown>) => Body | Promise<Body>,
    finish: (body: Body) => Result,
  ): Promise<Result | InputRequiredResult> {
    const { rounds, definition } = this.#catalog;
    return rounds.run<Result>(round, async (answers) => {
      const questions: Question[] = [];
      const body = await this.#guard(async () =>
        produce({
          context: await contextFor(definition, this.#callerOf(sdk)),
          signal: sdk.mcpReq.signal,
          answers: new Map(Object.entries(answers)),
          ask: (key, { kind = 'question', payload = null } = {}) =>
            void questions.push({ id: crypto.randomUUID(), key, kind, payload }),
        }),
      );
      return questions.length > 0 ? { questions } : { result: finish(body) };
    });
  }

  /** Runs the application's code. The SDK alone would send a thrown error's message, code and data as they are. */
  async #guard<T>(work: () => T | Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (thrown) {
      reportError(this.#catalog.definition, thrown);
      throw new ProtocolError(ProtocolErrorCode.InternalError, this.#catalog.redact.thrown(thrown));
    }
  }

  #callerOf(sdk: ServerContext): McpCaller {
    const envelope: Record<string, unknown> | undefined = sdk.mcpReq.envelope;
    return {
      ...identityOf(sdk),
      capabilities: envelope?.[CLIENT_CAPABILITIES_META_KEY] ?? this.server.getClientCapabilities() ?? {},
      log: (level, data) => ignoreDisconnect(sdk.mcpReq.log(level, this.#catalog.redact.json(data))),
    };
  }
}

function identityOf({ http }: ServerContext): Identity {
  return http?.authInfo?.extra ?? {};
}

function roundOf(sdk: ServerContext, name: string, args: unknown = {}): Round {
  const { method, requestState, inputResponses } = sdk.mcpReq;
  return { subject: [identityOf(sdk).user, method, name, args], state: requestState(), responses: inputResponses };
}

function refuse(message: string): never {
  throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
}

function unknown(kind: string, name: string): never {
  refuse(`There is no ${kind} ${JSON.stringify(cutText(name, 200))}.`);
}

/** A notification fails only when its client has gone. */
function ignoreDisconnect(sending: Promise<void>): void {
  sending.catch(() => {});
}
