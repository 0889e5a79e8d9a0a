import assert from 'node:assert/strict';
import { createAgent } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { renderSession, startStudio } from '@x/studio';

const options = { model: scriptedModel(['Hello.']) };
const agent = createAgent(options);
await agent.run('Hi.', { session: 's' });
assert.match(await renderSession(agent.store, 's'), /Hello\..*Slowest first/s);

const studio = await startStudio({ store: agent.store, agent: { options } });
assert.match(await (await fetch(studio.url)).text(), /Slowest first/);
await studio.close();
