import { AgentError, isRecord, messageOf } from '@x/agent-base';
import { readJson } from '@x/server/kit';
import { isDriven } from '@x/sessions';
import { readSharedTools } from '@x/sessions/requests';
import { z } from 'zod';
import { redactors } from '../redact.js';
import type { Abilities, Listed } from '../view/shapes.js';
import { actions } from './actions.js';
import { Catalogue } from './catalogue.js';
import { WaitingList } from './inbox.js';
import { listing } from './listing.js';
import { memoryRoutes } from './memory.js';
import { OpenSessions } from './open-sessions.js';
import type { StudioOptions } from './options.js';
import { type Route, route, summaryOf } from './route.js';
import { Runners } from './runners.js';

/** The JSON routes under `/api/`. */
export interface Api {
  respond(request: Request, url: URL): Promise<Response>;
  close(): Promise<void>;
}

const MAX_BODY_BYTES = 8 * 2 ** 20;
const STALLED_MS = 5000;
const STATUSES: Readonly<Record<string, number>> = { unknown_session: 404, already_answered: 409, store: 503 };

const SESSION = z.object({ session: z.string().min(1) });
const STEP = SESSION.extend({ key: z.string() });
const limit = z.coerce.number().int().min(1);
const FILTER = z.object({
  text: z.string().optional(),
  owner: z.string().optional(),
  status: z.string().optional(),
  minCost: z.coerce.number().optional(),
  order: z.enum(['newest', 'cost']).optional(),
  limit,
  from: z.coerce.number(),
  periodMs: limit,
  periods: limit.max(400),
});

/** Rejects if the store cannot be read. */
export async function openApi(options: StudioOptions): Promise<Api> {
  const { store, agent, toCase, mask } = options;
  const redact = redactors(mask).value;
  const runners = new Runners(options);
  const open = new OpenSessions(runners.client, redact);
  const catalogue = new Catalogue(store, () => open.isBusy);
  const memory = memoryRoutes(options.memory, redact);
  const inbox = new WaitingList(store, runners, catalogue, redact);
  await catalogue.open();

  /** The index cannot tell a run that goes on from one that no process has, but the lease can. */
  async function markStalled(session: Listed): Promise<Listed> {
    const isQuiet = session.status === 'running' && Date.now() - session.updatedAt > STALLED_MS;
    return isQuiet && !(await isDriven(store, session.id)) ? { ...session, status: 'stalled' } : session;
  }

  const abilities: Abilities = {
    place: redact(options.place ?? ''),
    agent: agent && (agent.label ?? agent.options.name ?? 'the agent'),
    canChooseModel: agent?.resolveModel !== undefined,
    canExportCase: toCase !== undefined,
    hasMemory: options.memory !== undefined,
  };
  const reads: Record<string, Route> = {
    ...memory.reads,
    abilities: async () => abilities,
    sessions: route(FILTER, async (filter) => {
      const found = listing(await catalogue.items(), filter, redact);
      return {
        ...found,
        sessions: await Promise.all(found.sessions.map(markStalled)),
        isComplete: catalogue.isComplete,
      };
    }),
    inbox: route(z.object({ limit }), ({ limit }) => inbox.all(limit)),
    waiting: route(SESSION, ({ session }) => inbox.of(session)),
    /** A guess at a secret can hide part of a command, so whoever approves it may look. Known secrets stay masked. */
    reveal: route(SESSION.extend({ id: z.string() }), async ({ session, id }) => {
      const args = (await summaryOf(store, session)).approvals.find((approval) => approval.id === id)?.args ?? {};
      return JSON.parse(JSON.stringify(args), (_, value) => (typeof value === 'string' && mask ? mask(value) : value));
    }),
    timeline: route(SESSION.extend({ since: z.string().optional() }), async ({ session, since }) => {
      const update = await open.update(session, since);
      const summary = await summaryOf(store, session);
      const isQueued = (summary.dueAt ?? Infinity) <= Date.now() && !['running', 'crashed'].includes(update.status);
      return { ...update, status: isQueued ? 'queued' : update.status, canChat: runners.of(summary) !== undefined };
    }),
    detail: route(STEP, async ({ session, key }) => (await open.read(session)).view.detail(key)),
    transcript: route(SESSION.extend({ limit, path: z.string().optional() }), async ({ session, limit, path }) =>
      (await open.read(session)).view.transcript(limit, path),
    ),
    request: route(STEP.extend({ limit }), async ({ session, key, limit }) => {
      const { view, logs } = await open.read(session);
      return view.request(
        key,
        limit,
        await readSharedTools(
          store,
          logs.flatMap(({ entries }) => entries),
        ),
      );
    }),
    case: route(SESSION, async ({ session }) => toCase?.(store, session, { mask })),
  };
  const writes = { ...actions(options, runners, redact), ...memory.writes };

  async function answer(request: Request, { pathname, searchParams }: URL): Promise<Response> {
    const isWrite = request.method === 'POST';
    const routes = isWrite ? writes : request.method === 'GET' ? reads : {};
    const name = /^\/api\/(\w+)$/.exec(pathname)?.[1] ?? '';
    if (!Object.hasOwn(routes, name)) return Response.json({ error: 'There is no such route.' }, { status: 404 });
    const result = await routes[name]?.(
      isWrite ? await readJson(request, MAX_BODY_BYTES) : Object.fromEntries(searchParams),
    );
    if (isWrite && isRecord(result) && typeof result.session === 'string') await catalogue.update(result.session);
    return Response.json(result ?? null);
  }

  return {
    respond: (request, url) =>
      answer(request, url).catch((thrown) => {
        const status = thrown instanceof AgentError ? (STATUSES[thrown.code] ?? thrown.status ?? 400) : 500;
        return Response.json({ error: redact(messageOf(thrown)) }, { status });
      }),
    async close() {
      catalogue.close();
      open.close();
      await runners.stop();
    },
  };
}
