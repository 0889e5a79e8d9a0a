import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { assemble, teamOf } from '../agents/assemble.js';
import { HOW_TO_CHOOSE } from '../agents/model.js';
import { DEFAULT_AGENT, rosterOf } from '../agents/roster.js';
import { openProject } from '../project/project.js';
import { surroundingsOf } from '../project/surroundings.js';
import { newSessionId } from '../state/sessions.js';
import { EXIT, type Flags } from './flags.js';
import { openConsole, runJob } from './once.js';
import { TOUR_FILES, TOUR_TASK, tourModel } from './tour-script.js';

const NO_MODEL =
  'No model is named (--model) and no API key is set, so this is an offline tour: a scripted model drives the real assistant, in a scratch folder.';

/** Shows the assistant at work with no model. It touches nothing outside a folder that it makes and removes. */
export async function tour(message: string, flags: Flags): Promise<number> {
  const console = openConsole({ json: flags.json });
  const { terminal } = console;
  const scratch = mkdtempSync(join(tmpdir(), 'agent-works-tour-'));
  try {
    for (const [path, text] of Object.entries(TOUR_FILES)) {
      mkdirSync(dirname(join(scratch, 'shop', path)), { recursive: true });
      writeFileSync(join(scratch, 'shop', path), text);
    }
    const project = openProject(join(scratch, 'shop'), join(scratch, 'state'));
    const team = await teamOf(rosterOf(project, false), DEFAULT_AGENT);
    const assembly = { ...team, project, surroundings: await surroundingsOf(project, false, scratch) };
    const job = { project, session: newSessionId(DEFAULT_AGENT), agent: await assemble(assembly, tourModel()) };
    terminal.say(
      `${NO_MODEL}${message && ' A script cannot answer your message, so it has a task of its own.'}`,
      'yellow',
    );
    terminal.say(`\n> ${TOUR_TASK}`, 'bold');
    const paused = await runJob(console, { ...job, input: TOUR_TASK });
    if (paused && console.asks) return EXIT.cancelled;
    if (paused) {
      terminal.say(
        'The run has paused. With no terminal to ask, a new agent reads the session from disk and denies the call.',
        'yellow',
      );
      const agent = await assemble(assembly, tourModel());
      for (const { id } of paused.approvals) await agent.answer(job.session, id, 'deny');
      await runJob(console, { ...job, agent });
    }
    terminal.say(`\nFor a real model: ${HOW_TO_CHOOSE}`, 'yellow');
    return EXIT.done;
  } finally {
    terminal.close();
    rmSync(scratch, { recursive: true, force: true });
  }
}
