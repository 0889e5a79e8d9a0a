import type { CouncilMember, CouncilMessage, Discussion } from './discussion.js';

/** Who speaks when, and who sees what. */
export type CouncilMode = 'parallel' | 'round-robin' | 'moderated' | 'panel' | 'hierarchical' | 'debate';

export interface Rules {
  readonly members: readonly CouncilMember[];
  readonly layers: readonly (readonly CouncilMember[])[];
  readonly moderator: CouncilMember | undefined;
  readonly rounds: number;
  readonly threshold: number;
}

/** `similarity` is that of a debate's last round. */
export interface Verdict {
  readonly summary?: string;
  readonly converged?: boolean;
  readonly similarity?: number;
}

const ANSWER = 'Give your answer.';
const REVISE = 'Give your whole answer again, improved by what has been said. Keep what still holds.';

export const MODES: Record<CouncilMode, (discussion: Discussion, rules: Rules) => Promise<Verdict>> = {
  async parallel(discussion, rules) {
    for (const round of rounds(discussion, rules.rounds))
      await discussion.ask(rules.members, { cue: round === 1 ? ANSWER : REVISE });
    return sumUp(discussion, rules);
  },

  async 'round-robin'(discussion, rules) {
    for (const _ of rounds(discussion, rules.rounds)) {
      for (const member of rules.members)
        await discussion.ask([member], { cue: 'It is your turn. Build on what has been said.' });
    }
    return sumUp(discussion, rules);
  },

  async moderated(discussion, rules) {
    const { members, moderator } = rules;
    const names = members.map((member) => member.name).join(', ');
    for (const round of rounds(discussion, rules.rounds)) {
      const mayEnd = discussion.transcript.length > 0;
      const roster = round === 1 ? members.map(({ name, persona }) => `${name}: ${persona}\n`).join('') : '';
      const cue = `${roster}Who should speak next? Reply with one name only, of: ${names}.${mayEnd ? ' Reply DONE if enough has been said.' : ''}`;
      const [choice] = await discussion.ask(moderator ? [moderator] : [], { cue, isPrivate: true });
      const chosen = choice && chosenIn(choice.text, members, mayEnd);
      if (chosen === 'done') {
        discussion.round--;
        break;
      }
      // Without a usable choice, the members take turns.
      const speaker = chosen ?? (members[(round - 1) % members.length] as CouncilMember);
      await discussion.ask([speaker], { cue: 'The moderator calls on you. Give your view.' });
    }
    return sumUp(discussion, rules);
  },

  async panel(discussion, rules) {
    for (const round of rounds(discussion, rules.rounds)) {
      const said = await discussion.ask(rules.members, { cue: round === 1 ? ANSWER : REVISE });
      if (round === rules.rounds || said.length === 0 || !rules.moderator) continue;
      await discussion.ask([rules.moderator], {
        cue: 'Give the panel feedback: what is wrong, missing or in dispute.',
      });
    }
    return sumUp(discussion, rules);
  },

  async hierarchical(discussion, rules) {
    let sees: CouncilMessage[] = [];
    for (const round of rounds(discussion, rules.layers.length)) {
      const cue = sees.length > 0 ? 'Give your answer, building on those above.' : ANSWER;
      const said = await discussion.ask(rules.layers[round - 1] ?? [], { cue, sees });
      if (said.length > 0) sees = said;
    }
    return sumUp(discussion, rules, sees);
  },

  async debate(discussion, rules) {
    const previous = new Map<string, string>();
    let similarity: number | undefined;
    let converged = false;
    for (const round of rounds(discussion, rules.rounds)) {
      const cue =
        round === 1 ? ANSWER : 'Give your whole answer again. Change it where the others are right, and only there.';
      const said = await discussion.ask(rules.members, { cue });
      const scores = said
        .filter(({ member }) => previous.has(member))
        .map(({ member, text }) => jaccard(previous.get(member) ?? '', text));
      for (const { member, text } of said) previous.set(member, text);
      similarity = scores.length > 0 ? scores.reduce((sum, score) => sum + score) / scores.length : undefined;
      converged = similarity !== undefined && similarity >= rules.threshold;
      if (converged) break;
    }
    return { ...(await sumUp(discussion, rules)), converged, similarity };
  },
};

function* rounds(discussion: Discussion, most: number): Generator<number> {
  while (discussion.round < most) yield ++discussion.round;
}

async function sumUp(discussion: Discussion, { moderator }: Rules, sees?: readonly CouncilMessage[]): Promise<Verdict> {
  if (!moderator || discussion.transcript.length === 0) return {};
  const [said] = await discussion.ask([moderator], {
    cue: "Sum up: give the council's final answer, and any dissent.",
    sees,
  });
  return { summary: said?.text };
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
