import type { SessionStore } from '@x/agent-base';
import { readAgents } from './agents.js';
import { html } from './html.js';
import { redactedStore } from './redact.js';
import { readSteps } from './steps.js';
import { STYLE } from './style.js';
import { summary } from './summary.js';
import { timeline } from './timeline.js';
import { transcript } from './transcript.js';

// The page has no script and loads nothing, so even text that slipped past the escaping could do nothing.
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

/**
 * One self-contained HTML page about a session and its children. Rejects with `unknown_session` if there is none.
 * Whatever looks like a secret is redacted, and `mask` can hide known values as well.
 */
export async function renderSession(
  store: SessionStore,
  session: string,
  mask = (text: string): string => text,
): Promise<string> {
  const agents = await readAgents(redactedStore(store, mask), session);
  const steps = await readSteps(agents);
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${session} · agent-works</title>
<style>${STYLE}</style>
</head>
<body>
${summary(agents[0], steps)}
${timeline(steps)}
${transcript(steps)}
</body>
</html>
`.markup;
}
