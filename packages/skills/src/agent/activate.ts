import { headOf, isRecord, type Scope, type Session, textOf } from '@x/agent-base';
import { applySkill, paragraphs, templateOf } from '../apply/apply.js';
import type { Skill } from '../skill.js';
import { type Catalog, LOAD_TOOL, openingTag, tagged } from './catalog.js';
import { filesText } from './files.js';

/** What a session records of a loaded skill. */
export type Loaded = {
  readonly v: 1;
  /** A digest of the text that the model was given; empty once the skill is gone. */
  readonly version: string;
  /** Whether it was loaded for the user's newest request, so that its `allowed-tools` hold. */
  readonly current: boolean;
};

/** What to tell the model when a skill is loaded. */
export interface Activation {
  /** The skill itself, to be pinned. Absent when the model can already see it. */
  readonly standing?: string;
  /** The skill with this request's arguments. Never pinned, or a finished request would outlive its answer. */
  readonly filled?: string;
}

// One key a skill, because the calls of a reply run side by side.
const NOTE = 'skills:loaded:';
const STANDING = 'These instructions stay here for the tasks that they fit. They are not themselves a new request.';
/** Room in a tool result for what surrounds a page. */
const PAGE_SHARE = 0.8;

const versions = new WeakMap<Skill, string>();

function versionOf(skill: Skill): string {
  const version =
    versions.get(skill) ??
    process
      .getBuiltinModule('node:crypto')
      .createHash('sha256')
      .update(templateOf(skill))
      .digest('base64url')
      .slice(0, 16);
  versions.set(skill, version);
  return version;
}

export function loadedIn({ notes }: Session): Map<string, Loaded> {
  const loaded = new Map<string, Loaded>();
  for (const [key, value] of notes) {
    if (key.startsWith(NOTE) && isRecord(value) && value.v === 1) loaded.set(key.slice(NOTE.length), value as Loaded);
  }
  return loaded;
}

export function record(scope: Scope, name: string, loaded: Omit<Loaded, 'v'>): void {
  scope.note(NOTE + name, { ...loaded, v: 1 });
}

/** As much of a text as the kernel lets through uncut, and how to get the rest. */
export function pageOf(scope: Scope, text: string, offset = 0): string {
  const size = Math.floor(scope.agent.maxToolOutput * PAGE_SHARE);
  const rest = text.slice(offset);
  if (rest.length <= size) return rest;
  const page = headOf(rest, size);
  const end = offset + page.length;
  return `${page}\n[${text.length - end} more characters: call ${LOAD_TOOL} as for this text, with offset ${end}.]`;
}

/** An edit that hides everything, as a handoff makes, takes pinned messages too. */
function isInView({ messages }: Session, name: string): boolean {
  return messages.some(({ pinned, content }) => pinned && textOf(content).startsWith(openingTag(name)));
}

async function pinnedText(scope: Scope, skill: Skill, text: string, replaces: boolean): Promise<string> {
  const tools = skill.tools.length > 0 && `Its tools: ${skill.tools.map(({ name }) => name).join(', ')}`;
  const change = replaces && 'The skill has changed: this text replaces the earlier one.';
  return paragraphs(tagged(skill, pageOf(scope, text)), await filesText(skill), tools, change, STANDING);
}

/** Marks a skill as loaded. `isInPrompt` is for the full prompter, whose instructions already hold it. */
export async function activate(scope: Scope, skill: Skill, args: string, isInPrompt: boolean): Promise<Activation> {
  const template = templateOf(skill);
  const { text } = applySkill(skill, args);
  const version = versionOf(skill);
  const seen = isInView(scope.session, skill.name);
  const isKnown = isInPrompt || (seen && loadedIn(scope.session).get(skill.name)?.version === version);
  const isParticular = text !== template && (args !== '' || isKnown || (skill.parameters?.length ?? 0) > 0);
  const standing = isKnown ? undefined : await pinnedText(scope, skill, isParticular ? template : text, seen);
  record(scope, skill.name, { version, current: true });
  const filled = `The skill "${skill.name}", filled in for this request:\n\n${pageOf(scope, text)}`;
  return { standing, filled: isParticular ? filled : undefined };
}

/** Tells the model of loaded skills that have been edited or deleted since it read them. */
export async function announceChanges(scope: Scope, { byName }: Catalog): Promise<void> {
  for (const [name, loaded] of loadedIn(scope.session)) {
    const skill = byName.get(name);
    const version = skill ? versionOf(skill) : '';
    if (version === loaded.version) continue;
    record(scope, name, { ...loaded, version });
    if (!isInView(scope.session, name)) continue;
    const gone = `The skill "${name}" has been removed. Its instructions no longer apply.`;
    scope.nudge(skill ? await pinnedText(scope, skill, templateOf(skill), true) : gone, { pinned: true });
  }
}
