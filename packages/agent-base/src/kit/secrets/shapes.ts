import type { SecretRange } from './range.js';
import { isReference, WORD } from './values.js';

const LINE_BREAK = String.raw`(?:\r?\n|(?:\\{1,2}r)?\\{1,2}n)`;
/** What `cat -n`, `grep`, `diff` or an indented block puts before a line. */
const MARGIN = String.raw`(?:[\w./-]{1,200}[:-](?:\d{1,9}[:-])?|[ \t]{0,20}\d{1,9}[:|\t-]|[-+>])?[ \t]{0,40}`;
const KEY_END = '-----END [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----';
const KEY_LINE = String.raw`[A-Za-z\d+/=]{16,1000}|(?:Proc-Type|DEK-Info): \S+|[A-Za-z\d+/=]{1,15}(?=(?:${LINE_BREAK}| )${MARGIN}${KEY_END})`;
const ARGUMENT = `(?:'([^'\\n]+)'|"([^"\\n]+)"|(?!-)(${WORD}))`;
/** Further arguments of the same command. */
const ARGUMENTS = String.raw` (?:[^\n;|&]{0,200}? )?`;

// Where a pattern has groups, only the group that matched is hidden.
// Counts have an upper bound, as V8 runs out of stack on millions of repeats.
const SHAPES = [
  /\b(?:sk-|[sr]k_(?:live|test)_|gh[opsur]_|github_pat_|glpat-|xox[abeprs]-|xai-|gsk_|whsec_|AIza|A[KS]IA)[\w-]{16,20000}|\b(?:hf|npm)_[A-Za-z\d]{20,20000}/,
  /(?<![\w-])eyJ[\w-]{8,20000}\.[\w.-]{8,20000}/,
  // A header with no key after it is only a header, as in a search for keys.
  `-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:(?:${LINE_BREAK}{1,2}${MARGIN}| )?(?:${KEY_LINE})){1,500}(?:(?:${LINE_BREAK}${MARGIN}| )?${KEY_END})?`,
  // The last lines of a key, as `tail` or a cut output shows them.
  /(?=-----END [A-Z ]{0,20}PRIVATE KEY)(?<=([A-Za-z\d+/=\r\n]{16,20000}))/,
  /:\/\/(?:[^\s:/@]*:([^\s/]+)(?=@)|([\w-]{20,20000})(?=@)|(?:hooks\.slack\.com\/services|discord\.com\/api\/webhooks)\/([\w/-]+))/,
  /(?:Bearer |[?&](?:key|sig|(?:X-\w{3,4}-S|s)ignature)=)([\w.~+/=%-]{12,20000})/,
  String.raw`\s(?:-u +|--user[ =])["']?(?!\d+:)[^\s:]{1,200}:(${WORD})|\bpass:(?<=(?:in|out|pass) pass:)(${WORD})`,
  String.raw`\b(?:(?:mysql|mariadb)\w{0,5}${ARGUMENTS}-p|(?:login|sshpass|mongo\w{0,7})${ARGUMENTS}(?<! ssh .{0,200})-p ?|redis-cli${ARGUMENTS}(?:-a|AUTH) |(?:sqlcmd|zip|unzip|mosquitto_\w{3})${ARGUMENTS}-P )${ARGUMENT}`,
  String.raw`\b(?:ldap\w{3,6}${ARGUMENTS}-w ?|(?:7z[ar]?|rar|unrar)${ARGUMENTS}-p|smbclient${ARGUMENTS}-U ?[^\s%]{1,100}%|rabbitmqctl (?:add_user|change_password) \S{1,100} )${ARGUMENT}`,
  String.raw`\bgh secret set${ARGUMENTS}(?:--body[ =]|-b ?)${ARGUMENT}`,
  String.raw`\b(?:vault|bao) (?:login|operator unseal)(?: -\S{1,200}){0,5} (?!\w+=|[a-z]{1,12}\b(?![.-]\w))${ARGUMENT}`,
  String.raw`\becho (?:-n )?${ARGUMENT} ?\|[^\n;|&]{0,200}(?:--password-stdin|--with-token|sudo -S)`,
  /\bhtpasswd -\w{0,5}b\w{0,5} \S{1,200} \S{1,200} ([^\s;|&]+)|\becho ["']?\w{1,100}:([^\s"']{1,200})["']? ?\| ?(?:sudo )?chpasswd/,
  /(?:(?:IDENTIFIED|identified) (?:(?:WITH|with) \w+ )?(?:BY|by)|PASSWORD FOR \S{1,200} =) \\?["']([^"'\\\n]+)/,
].map((shape) => new RegExp(shape, 'dg'));

/** Adds the secrets that their own shape, or the command around them, gives away. */
export function findByShape(text: string, ranges: SecretRange[]): void {
  for (const shape of SHAPES) {
    for (let match = shape.exec(text); match; match = shape.exec(text)) {
      const [start = 0, end = 0] = match.indices?.findLast(Boolean) ?? [];
      if (!isReference(text.slice(start, end))) ranges.push([start, end]);
      if (match[0] === '') shape.lastIndex++;
    }
  }
}
