// What the page is given, by the server or by the data in an offline file. All of it is plain JSON, with no secrets.
import type { Entry, Json, Part, ReplyPart, Usage } from '@x/agent-base';
import type { SharedTools } from '@x/sessions/requests';

/** A session's log. */
export interface SessionLog {
  readonly id: string;
  readonly entries: readonly Entry[];
  /** Shown in place of the user's first message. */
  readonly title?: string;
  /** Whether a live process is running the session. Without one, a log that ends in mid-run shows as a crash. */
  readonly isDriven?: boolean;
}

/** The data in an offline file. */
export interface Embedded {
  readonly title?: string;
  readonly logs: readonly SessionLog[];
  readonly sharedTools?: SharedTools;
}

export type StepKind = 'input' | 'model' | 'tool' | 'approval' | 'question' | 'edit' | 'run';
export type Content = string | readonly (Part | ReplyPart)[];

/** One row of a timeline. */
export interface Row {
  /** Stays the same while the session grows. */
  readonly key: string;
  readonly kind: StepKind;
  readonly path: string;
  readonly title: string;
  readonly preview: string;
  readonly status?: string;
  readonly isProblem?: boolean;
  /** Whether a fork copied the step from its original. */
  readonly isCopied?: boolean;
  /** How many calls it is nested in. */
  readonly depth?: number;
  /** Where it begins on a clock that runs only while a model or tool works. */
  readonly offset: number;
  readonly ms: number;
  readonly cost?: number;
}

export interface Totals {
  readonly requests: number;
  readonly calls: number;
  readonly usage: Usage;
  readonly cost: number;
  /** The models with no known price. */
  readonly unpriced: readonly string[];
}

export interface Timeline {
  readonly id: string;
  readonly title: string;
  /** The session's status, or `crashed` if it is running with no live process, or `queued` if it waits for a runner. */
  readonly status: string;
  readonly owner?: string;
  readonly parent?: string;
  readonly forkOf?: string;
  readonly createdAt: number;
  /** The length of the clock that the rows lie on. */
  readonly clockMs: number;
  /** As the totals, it leaves out what a fork has copied. */
  readonly workingMs: number;
  readonly totals: Totals;
  readonly agents: readonly (Totals & { readonly path: string })[];
  readonly rows: readonly Row[];
}

/** A timeline as it stands. `rows` replace the client's from the index `keep` on. */
export interface TimelineUpdate extends Timeline {
  readonly version: string;
  readonly keep: number;
  /** The reply that is streaming. */
  readonly draft?: string;
  /** Whether the studio's agent runs this session. */
  readonly canChat?: boolean;
}

export interface Field {
  readonly label: string;
  readonly value: Content;
}

/** All about one step. */
export interface Detail {
  readonly start: number;
  readonly usage?: Usage;
  readonly fields: readonly Field[];
  readonly failure?: Content;
  readonly hasRequest: boolean;
  /** The keys of other steps, under what they are to this one. */
  readonly related: readonly { readonly label: string; readonly keys: readonly string[] }[];
  /** The position at which a fork leaves this step out. Only the top agent's steps have one. */
  readonly forkAt?: number;
}

/** The newest turns of a conversation. A turn with no `content` is a call or the like, and shows as its row. */
export interface Transcript {
  readonly earlier: number;
  readonly turns: readonly { readonly key: string; readonly content?: Content }[];
}

/** A session in the list. */
export interface Listed {
  readonly id: string;
  readonly title: string;
  readonly status: string;
  readonly owner?: string;
  readonly forkOf?: string;
  readonly error?: string;
  readonly updatedAt: number;
  readonly tokens?: number;
  readonly cost: number;
  readonly isPartlyPriced?: boolean;
}

/** An hour or a day of the charts. */
export interface Period {
  readonly start: number;
  cost: number;
  /** The requests of models with no known price. */
  unpriced: number;
  failedRuns: number;
  failedRequests: number;
}

export interface Listing {
  readonly sessions: readonly Listed[];
  /** The number and the cost of all the sessions that match. */
  readonly count: number;
  readonly cost: number;
  readonly isPartlyPriced: boolean;
  readonly periods: readonly Period[];
  /** Some of the owners, to suggest. */
  readonly owners: readonly string[];
  /** False while the older sessions are still being counted. */
  readonly isComplete: boolean;
}

/** An approval or another question that waits for a person. */
export interface Waiting {
  readonly session: string;
  readonly title: string;
  readonly owner?: string;
  readonly id: string;
  readonly kind: string;
  /** The tool of an approval. */
  readonly tool?: string;
  /** An approval's arguments, or a question's payload. */
  readonly value: Json;
  readonly isMasked: boolean;
  readonly scope?: string;
  readonly path?: string;
  readonly expiresAt?: number;
  /** Whether the same call was begun before, with an unknown outcome. */
  readonly repeats: boolean;
  /** The call that made this one. */
  readonly script?: { readonly tool: string; readonly fields: readonly Field[] };
  readonly mayAllowAlways: boolean;
  /** Whether the studio's agent carries the run on. */
  readonly resumesHere: boolean;
}

/** One thing that is remembered about an owner. */
export interface Fact {
  readonly topic: string;
  readonly text: string;
  readonly at: number;
  readonly source: {
    readonly by: string;
    readonly session?: string;
    readonly position?: number;
    readonly parent?: string;
    readonly afterTools?: readonly string[];
    readonly afterCaution?: boolean;
  };
}

export interface Inbox {
  readonly count: number;
  readonly waiting: readonly Waiting[];
}

/** What this studio can do. */
export interface Abilities {
  readonly place: string;
  readonly agent?: string;
  readonly canChooseModel: boolean;
  readonly canExportCase: boolean;
  readonly hasMemory: boolean;
}
