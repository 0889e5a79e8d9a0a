import { relative } from 'node:path';
import { messageOf } from '@x/agent-base';
import { presets } from '@x/agent-base/providers';
import { isInside } from '@x/node-kit';
import { teamOf, toolsOf } from '../agents/assemble.js';
import { chooseModel, requireModel } from '../agents/model.js';
import { rosterOf } from '../agents/roster.js';
import { needsTrust } from '../project/code.js';
import { openProject, type Project } from '../project/project.js';
import { type Surroundings, surroundingsOf } from '../project/surroundings.js';
import { revokeTrust, setTrust, trustIn } from '../project/trust.js';
import { writeRecord } from '../state/records.js';
import { columnsOf, plural, wrap } from '../terminal/text.js';
import { EXIT, type Flags } from './flags.js';
import { listWidth, print, printJson } from './report.js';

interface Finding {
  readonly section: string;
  readonly level: 'ok' | 'note' | 'FAIL';
  readonly text: string;
}

/** `agent-works list` */
export async function list({ json }: Flags): Promise<number> {
  const project = openProject();
  const rows: string[][] = [];
  for (const [name, { source, load }] of rosterOf(project, trustIn(project) === true)) {
    const { description = '', problem } = await load().then(
      ({ description }) => ({ description, problem: undefined }),
      (error) => ({ description: undefined, problem: messageOf(error) }),
    );
    if (json) printJson({ name, source, description, problem });
    else rows.push([name, problem ?? description]);
  }
  if (!json) print(columnsOf(rows, listWidth()));
  return EXIT.done;
}

/** `agent-works trust` */
export function trust({ revoke }: { revoke?: boolean }): number {
  const project = openProject();
  if (revoke) revokeTrust(project);
  else setTrust(project, true);
  const files = needsTrust(project);
  print(`${project.root} is ${revoke ? 'not ' : ''}trusted.`);
  if (!revoke && files.length > 0) print(`These will now run: ${files.join(', ')}.`);
  return EXIT.done;
}

/** `agent-works doctor`. It starts a trusted folder's MCP servers, and sends no model request. */
export async function doctor(flags: Flags): Promise<number> {
  const project = openProject();
  const trusted = trustIn(project) === true;
  const surroundings = await surroundingsOf(project, trusted);
  const findings = [
    ...(await checkModel(flags)),
    ...(await checkFolder(project, trusted, surroundings)),
    ...(await checkAgents(project, trusted)),
    ...(await checkServers(surroundings).finally(() => surroundings.hub?.close())),
    ...checkSkills(project, surroundings),
  ];
  for (const [index, finding] of findings.entries()) {
    const { section, level, text } = finding;
    if (flags.json) printJson(finding);
    else {
      if (section !== findings[index - 1]?.section) print(section);
      print(`  ${level.padEnd(4)}  ${wrap(text, listWidth() - 9).join('\n        ')}`);
    }
  }
  return findings.some(({ level }) => level === 'FAIL') ? EXIT.failed : EXIT.done;
}

async function check(section: string, work: () => string | Promise<string>): Promise<Finding> {
  try {
    return { section, level: 'ok', text: await work() };
  } catch (error) {
    return {
      section,
      level: (error as { code?: string }).code === 'untrusted' ? 'note' : 'FAIL',
      text: messageOf(error),
    };
  }
}

async function checkModel(flags: Flags): Promise<Finding[]> {
  const section = 'Model and keys';
  const variables = [...new Set(presets().flatMap(({ keyVariables }) => keyVariables))];
  const keys = variables.flatMap((name): Finding[] => {
    const key = process.env[name]?.trim();
    if (key === undefined) return [];
    if (key === '') return [{ section, level: 'note', text: `${name} is empty, and counts as not set.` }];
    if (/^[!-~]+$/.test(key) && !/^["']/.test(key))
      return [{ section, level: 'ok', text: `${name} is set (not tried).` }];
    return [{ section, level: 'FAIL', text: `${name} holds quotes, spaces or other stray characters. Copy it again.` }];
  });
  const model = await check(section, () => {
    const { id } = requireModel(chooseModel(flags));
    const {
      model: isHosted,
      baseURL,
      keyVariables = [],
    } = presets().find(({ name }) => id.startsWith(`${name}/`)) ?? {};
    const needsKey = (isHosted || baseURL?.startsWith('https:')) && !flags.baseUrl && !process.env.AGENT_WORKS_BASE_URL;
    if (needsKey && !keyVariables.some((name) => process.env[name]?.trim())) {
      throw new Error(`${id} needs an API key. Set ${keyVariables[0]}.`);
    }
    return `The model is ${id}.`;
  });
  return [model, ...keys];
}

async function checkFolder(
  project: Project,
  trusted: boolean,
  { notes = [], problems }: Surroundings,
): Promise<Finding[]> {
  const section = 'Folder';
  const waiting = trusted ? [] : needsTrust(project);
  const state = await check(section, () => {
    writeRecord(`${project.state}/folder.json`, { path: project.root });
    return `Its sessions are kept in ${project.state}`;
  });
  const untrusted = `It is not trusted, so these are not loaded: ${waiting.join(', ')}. Read them, then run: agent-works trust`;
  const findings: (Finding | false)[] = [
    state,
    trusted && { section, level: 'ok', text: 'It is trusted.' },
    waiting.length > 0 && { section, level: 'note', text: untrusted },
    ...notes.map(
      ({ file, text }): Finding => ({ section, level: 'ok', text: `${file} has ${plural(text.length, 'character')}.` }),
    ),
    ...problems.map((text): Finding => ({ section, level: 'FAIL', text })),
  ];
  return findings.filter((finding) => finding !== false);
}

/** Puts each agent together, which finds bad tools and names as well as bad modules. */
async function checkAgents(project: Project, trusted: boolean): Promise<Finding[]> {
  const roster = rosterOf(project, trusted);
  const findings: Finding[] = [];
  for (const [name, { source }] of roster) {
    const finding = await check('Agents', async () => {
      const team = await teamOf(roster, name);
      if (team.definition.model) chooseModel({}, team.definition);
      const tools = await toolsOf({ ...team, project, surroundings: { problems: [] } });
      return `${name} (${source}) has ${plural(tools.length, 'tool')}.`;
    });
    findings.push(finding.text.includes(name) ? finding : { ...finding, text: `${name}: ${finding.text}` });
  }
  return findings;
}

async function checkServers({ hub }: Surroundings): Promise<Finding[]> {
  const section = 'MCP servers';
  return ((await hub?.connectAll()) ?? []).flatMap(({ name, state, tools, error, warnings }): Finding[] => [
    state === 'ready'
      ? { section, level: 'ok', text: `${name} has ${plural(tools.length, 'tool')}.` }
      : {
          section,
          level: state === 'disabled' ? 'note' : 'FAIL',
          text: `${name} (${state}): ${error ?? 'not started.'}`,
        },
    ...warnings.map((warning): Finding => ({ section, level: 'note', text: `${name}: ${warning}` })),
  ]);
}

function checkSkills({ root }: Project, { skills }: Surroundings): Finding[] {
  const section = 'Skills';
  const names = skills?.skills.map(({ name }) => name) ?? [];
  const problems = (skills?.problems ?? []).map(({ file, severity, message }): Finding => {
    const text = `${isInside(root, file) ? relative(root, file) : file}: ${message}`;
    return { section, level: severity === 'error' ? 'FAIL' : 'note', text };
  });
  return [
    { section, level: 'ok', text: names.length > 0 ? names.join(', ') : 'None in .agents/skills or .claude/skills.' },
    ...problems,
  ];
}
