import type { Runner } from '@x/runner';
import { Chats } from './kit/chats.js';
import { uncached } from './kit/http.js';
import type { HandlerOptions } from './kit/options.js';

/**
 * Serves a runner's agent to any Fetch-style server. Mount it on a path and all below it: a `POST` to that path is an
 * AG-UI run, and `…/sessions` and `…/approvals` are JSON.
 */
export function agentHandler(runner: Runner, options: HandlerOptions): (request: Request) => Promise<Response> {
  const chats = new Chats('agentHandler()', runner, options);
  // The protocol's schemas and zod take long to load.
  let routes: Promise<typeof import('./routes.js')> | undefined;
  return async (request) => {
    try {
      routes ??= import('./routes.js');
      return await (await routes).route(chats, request);
    } catch (thrown) {
      const { status, message } = chats.failure(thrown);
      return Response.json({ error: message }, { status, headers: uncached() });
    }
  };
}
