import type { Message } from '../../model/message.js';
import type { Attachment } from '../media.js';
import { NINE_ALPHANUMERICS } from '../table/quirks.js';
import { fitRoles } from './fit-roles.js';
import type { Lesson } from './knowledge.js';
import { type Refusal, type Rule, UNSUPPORTED } from './refusal.js';

function attachmentsIn(messages: readonly Message[]): Attachment[] {
  return messages.flatMap((one) =>
    one.role === 'assistant' ? [] : one.content.filter((part) => part.type !== 'text'),
  );
}

/** How many messages the model has answered. */
function answeredOf(messages: readonly Message[]): number {
  return messages.findLastIndex(({ role }) => role === 'assistant') + 1;
}

function dropReasoning({ id, sent }: Refusal): Lesson | undefined {
  const refused = sent.messages
    .filter((message) => message.role === 'assistant')
    .filter(({ model, content }) => model === id && content.some((part) => part.replay || part.type === 'reasoning'))
    .map(({ content }) => content);
  return refused.length > 0 ? { about: 'the reasoning of earlier replies', refused } : undefined;
}

const reasoningField: Rule = (refusal) => {
  const { words, accepts } = refusal;
  if (!/reasoning_(content|details)|messages\S*\W+reasoning\b|property \W?reasoning\b/.test(words)) return;
  if (/missing|must be passed back/i.test(words) && accepts.replayReasoning !== 'always')
    return { about: 'a reply without its reasoning', accepts: { replayReasoning: 'always' } };
  const isSent = accepts.replayReasoning === 'always' || dropReasoning(refusal);
  if (isSent && UNSUPPORTED.test(words))
    return { about: 'reasoning in the history', accepts: { replayReasoning: 'never' } };
};

const STALE =
  /encrypted[_ ]content|signature|thinking\W{1,3}block|redacted_thinking|different conversation|\brs_\w|reasoning_details|type \W?reasoning/i;

const staleReasoning: Rule = (refusal) => (STALE.test(refusal.words) ? dropReasoning(refusal) : undefined);

function alternate({ sent: { messages }, accepts }: Refusal): Lesson | undefined {
  // On Chat Completions, the media of a tool result travel in a user message.
  const hasMedia = attachmentsIn(messages.filter(({ role }) => role === 'tool')).length > 0;
  const changes = fitRoles(messages, 'alternate').some((message, index) => message !== messages[index]);
  if (!changes && !(hasMedia && accepts.roleOrder === 'any')) return;
  return { about: 'the order of roles', accepts: { roleOrder: 'alternate' } };
}

const ROLE_ORDER =
  /must alternate|should alternate|alternat\w+ (between|roles)|unexpected role|after role|successive (user|assistant)|consecutive \W?(user|assistant)|expected last role/i;

const roleOrder: Rule = (refusal) => (ROLE_ORDER.test(refusal.words) ? alternate(refusal) : undefined);

const anyOrder: Rule = (refusal) =>
  /role|messages?\b|\bturns?\b|template|conversation/i.test(refusal.words) ? alternate(refusal) : undefined;

const NO_SYSTEM =
  /system (role|messages?|prompts?|instructions?) (is |are )?not (supported|enabled)|developer instruction is not enabled|not support \W?system|only user and assistant roles/i;

const systemRole: Rule = ({ words, sent }) =>
  sent.instructions && NO_SYSTEM.test(words)
    ? { about: 'a system message', accepts: { systemRole: false } }
    : undefined;

const callIds: Rule = ({ words, accepts }) =>
  !accepts.callIds && /tool call ids? .*(length (of )?9|9 (alphanumeric|char))/i.test(words)
    ? { about: 'the ids of earlier calls', accepts: { callIds: NINE_ALPHANUMERICS } }
    : undefined;

const ONLY_TEXT = /content\W* must be a string|expected a string|only (supports? )?text|text[- ]only/i;
const UNKNOWN_PART = /(unsupported|unknown|invalid) (content|part|content part)\W*type\b(?!.*(image|file|document))/i;
const NO_IMAGES =
  /(not|n['’]t) (currently )?(support|accept) (image|vision|multi-?modal)|(support|required for) image input|(images?|vision|multi-?modal)(_url| inputs?| content| input modality)?\W? (is |are )?(not|only) (currently )?(support|enabled|allowed)|not a (multi-?modal|vision|VLM)|(unknown variant|unsupported \w* ?type:?) \W{0,2}image|mmproj/i;
const PDF = /\bpdfs?\b|\bdocuments?(_url)?\b|\bfile(_data|_id)?\b|input_file/i;
const IMAGE = /image|\bvision|pixels|inline_?data/i;
/** The fault is in one attachment, and others would be read. */
const THIS_ONE =
  /format|dimension|\bsize\b|too (large|small)|\bpages\b|corrupt|password|decod|not valid|invalid (image|pdf)/i;
const TOO_MANY =
  /many-image|too many (images|media)|too much media|number of (input )?images|\d+ images?\b|images? (per|count)/i;
const IMAGE_LIMIT =
  /(?:at most|up to|more than|maximum(?: of| is|:)?|limit(?: of| is|:)?|allowed(?: is|:)?|>) \(?(\d+)/i;
/** Above this many images, Claude takes only small ones. */
const MANY_IMAGES = 20;

const unreadMedia: Rule = ({ words, sent }) => {
  if (THIS_ONE.test(words)) return;
  const all = attachmentsIn(sent.messages);
  const hasPdf = all.some(({ mediaType }) => mediaType === 'application/pdf');
  const isUnknown = UNSUPPORTED.test(words) || /invalid (value|content)|expected|should be/i.test(words);
  // Words that name neither kind are first taken to mean PDFs, which fewer servers read.
  const meansEither = ONLY_TEXT.test(words) || UNKNOWN_PART.test(words);
  if (hasPdf && (meansEither || (PDF.test(words) && isUnknown))) return { about: 'PDFs', accepts: { pdfs: 'none' } };
  if (all.some(({ type }) => type === 'image') && (meansEither || NO_IMAGES.test(words)))
    return { about: 'images', accepts: { maxImages: 0 } };
};

const tooManyImages: Rule = ({ words, sent }) => {
  const count = attachmentsIn(sent.messages).filter(({ type }) => type === 'image').length;
  if (count === 0 || !TOO_MANY.test(words)) return;
  const stated = words.includes('many-image') ? MANY_IMAGES : Number(IMAGE_LIMIT.exec(words)?.[1]);
  if (!(stated < count) && count === 1) return;
  const maxImages = stated < count ? stated : count >> 1;
  return { about: `more than ${maxImages} images`, accepts: { maxImages } };
};

/** The newest attachments are suspected first, since the server has already read the others. */
const badAttachment: Rule = ({ words, sent: { messages } }) => {
  const isNamed = ({ type }: Attachment): boolean =>
    (type === 'image' ? IMAGE : PDF).test(words) || /mime/i.test(words);
  const newest = attachmentsIn(messages.slice(answeredOf(messages))).filter(isNamed);
  if (newest.length > 0) return { about: 'a new attachment', refused: newest };
  const refused = attachmentsIn(messages).filter(isNamed);
  return refused.length > 0 ? { about: 'an earlier attachment', refused } : undefined;
};

const oldAttachments: Rule = ({ sent: { messages } }) => {
  const answered = answeredOf(messages);
  // A new attachment is the likelier cause. It fails this run, and leaves the view with the next message.
  if (attachmentsIn(messages.slice(answered)).length > 0) return;
  const refused = attachmentsIn(messages);
  return refused.length > 0 ? { about: 'the attachments of earlier messages', refused } : undefined;
};

/** What a chat template cannot render. */
const TEMPLATE_RULES: readonly Rule[] = [systemRole, roleOrder, callIds, unreadMedia];

const undecodable: Rule = (refusal) =>
  /unknown format|(decode|identify|load) (the )?image/i.test(refusal.words) ? badAttachment(refusal) : undefined;

/** What local servers report as a fault of their own, with the status 500. */
export const LOCAL_SERVER_RULES: readonly Rule[] = [...TEMPLATE_RULES, undecodable];

/** Lessons about the messages of a request, the most specific first. */
export const HISTORY_RULES: readonly Rule[] = [
  reasoningField,
  staleReasoning,
  tooManyImages,
  ...TEMPLATE_RULES,
  badAttachment,
];

/** For words that no rule knows: what would otherwise fail every later request too, the least missed first. */
export const GUESSES: readonly Rule[] = [dropReasoning, anyOrder, oldAttachments];
