import { AgentError } from '@x/agent-base';
import type { CouncilFailure, CouncilMember, CouncilMessage, Discussion } from './discussion.js';

/** Who speaks when, and who sees what. */
export type CouncilMode = 'parallel' | 'round-robin' | 'moderated' | 'panel' | 'hierarchical' | 'debate';

export type Conclusion = {
  /** The moderator's summary, or else each member's last answer under its name. */
  readonly text: string;
  readonly transcript: readonly CouncilMessage[];
  readonly failures: readonly CouncilFailure[];
  readonly rounds: number;
  /** Whether a debate's answers stopped changing, and how alike the last two rounds were. */
  readonly converged: boolean;
  readonly similarity?: number;
};

export interface Rules {
  readonly mode: CouncilMode;
  readonly members: readonly CouncilMember[];
  readonly layers: readonly (readonly CouncilMember[])[];
  readonly moderator: CouncilMember | undefined;
  readonly rounds: number;
  readonly threshold: number;
}

/** What a mode adds to the transcript. `similarity` is that of a debate's last round. */
interface ModeResult {
  /** The answers that count, if not all do. */
  readonly answers?: readonly CouncilMessage[];
  readonly converged?: boolean;
  readonly similarity?: number;
}

const ANSWER = 'Give your answer.';
const REVISE = 'Give your whole answer again, improved by what has been said. Keep what still holds.';
const FEEDBACK = 'Give the panel feedback: what is wrong, missing or in dispute.';
const SUM_UP = "Sum up: give the council's final answer, and any dissent.";

export const MODES: Record<CouncilMode, (discussion: Discussion, rules: Rules) => Promise<ModeResult | undefined>> = {
  parallel: (discussion, rules) => MODES.panel(discussion, { ...rules, moderator: undefined }),

  async 'round-robin'(discussion, { members, rounds }) {
    for (const _ of discussion.rounds(rounds)) {
      for (const member of members)
        await discussion.ask([member], { instruction: 'It is your turn. Build on what has been said.' });
    }
  },

  async moderated(discussion, { members, moderator, rounds }) {
    const names = members.map((member) => member.name).join(', ');
    for (const round of discussion.rounds(rounds)) {
      const mayEnd = discussion.transcript.length > 0;
      const roster = round === 1 ? members.map(({ name, persona }) => `${name}: ${persona}\n`).join('') : '';
      const instruction = `${roster}Who should speak next? Reply with one name only, of: ${names}.${mayEnd ? ' Reply DONE if enough has been said.' : ''}`;
      const [choice] = await discussion.ask(moderator ? [moderator] : [], { instruction, isPrivate: true });
      const chosen = choice && chosenIn(choice.text, members, mayEnd);
      if (chosen === 'done') return void discussion.round--;
      // Without a usable choice, the members take turns.
      const speaker = chosen ?? (members[(round - 1) % members.length] as CouncilMember);
      await discussion.ask([speaker], { instruction: 'The moderator calls on you. Give your view.' });
    }
  },

  async panel(discussion, { members, moderator, rounds }) {
    for (const round of discussion.rounds(rounds)) {
      const said = await discussion.ask(members, { instruction: round === 1 ? ANSWER : REVISE });
      if (moderator && round < rounds && said.length > 0) await discussion.ask([moderator], { instruction: FEEDBACK });
    }
  },

  async hierarchical(discussion, { layers }) {
    let sees: CouncilMessage[] = [];
    for (const round of discussion.rounds(layers.length)) {
      const instruction = sees.length > 0 ? 'Give your answer, building on those above.' : ANSWER;
      const said = await discussion.ask(layers[round - 1] ?? [], { instruction, sees });
      if (said.length > 0) sees = said;
    }
    return { answers: sees };
  },

  async debate(discussion, { members, rounds, threshold }) {
    const previous = new Map<string, string>();
    let similarity: number | undefined;
    for (const round of discussion.rounds(rounds)) {
      const instruction =
        round === 1 ? ANSWER : 'Give your whole answer again. Change it where the others are right, and only there.';
      const said = await discussion.ask(members, { instruction });
      const scores = said
        .filter(({ member }) => previous.has(member))
        .map(({ member, text }) => jaccard(previous.get(member) ?? '', text));
      for (const { member, text } of said) previous.set(member, text);
      similarity = scores.length > 0 ? scores.reduce((sum, score) => sum + score) / scores.length : undefined;
      if (similarity !== undefined && similarity >= threshold) return { converged: true, similarity };
    }
    return { similarity };
  },
};

/** Holds the whole discussion, and has the moderator sum it up. */
export async function deliberate(discussion: Discussion, rules: Rules): Promise<Conclusion> {
  const { transcript, failures } = discussion;
  const { moderator, mode } = rules;
  const { answers = transcript, converged = false, similarity } = (await MODES[mode](discussion, rules)) ?? {};
  if (transcript.length === 0) {
    const reasons = failures.slice(0, 5).map(({ member, message }) => `${member}: ${message}`);
    throw new AgentError('council_failed', `No member of the council could answer. ${reasons.join(' ')}`);
  }
  const [summary] = await discussion.ask(moderator ? [moderator] : [], { instruction: SUM_UP, sees: answers });
  const text = summary?.text ?? lastAnswers(answers.filter(({ member }) => member !== moderator?.name));
  return { text, transcript, failures, rounds: discussion.round, converged, similarity };
}

function lastAnswers(said: readonly CouncilMessage[]): string {
  const answers = [...new Map(said.map(({ member, text }) => [member, text]))];
  return answers.map(([member, text]) => (answers.length > 1 ? `${member}: ${text}` : text)).join('\n\n');
}

/** The first name, or DONE, that the moderator's reply holds. */
function chosenIn(
  text: string,
  members: readonly CouncilMember[],
  mayEnd: boolean,
): CouncilMember | 'done' | undefined {
  const words = text.match(/[\p{L}\p{N}_-]+/gu) ?? [];
  for (const word of words) {
    const member = members.find(({ name }) => name.toLowerCase() === word.toLowerCase());
    if (member) return member;
    // In a sentence, "done" is an ordinary word.
    if (mayEnd && (words.length === 1 ? word.toUpperCase() : word) === 'DONE') return 'done';
  }
}

/** The share of their words that two texts have in common. The segmenter also splits scripts that have no spaces. */
function jaccard(a: string, b: string): number {
  const segmenter = new Intl.Segmenter('en', { granularity: 'word' });
  const wordsOf = (text: string): Set<string> => {
    const words = new Set<string>();
    // In short pieces, since each segment carries a copy of its input.
    for (const piece of text.toLowerCase().match(/\S{1,200}/gu) ?? []) {
      for (const { segment, isWordLike } of segmenter.segment(piece)) if (isWordLike) words.add(segment);
    }
    return words;
  };
  const [first, second] = [wordsOf(a), wordsOf(b)];
  const all = new Set([...first, ...second]).size;
  return all === 0 ? Number(a === b) : (first.size + second.size - all) / all;
}
