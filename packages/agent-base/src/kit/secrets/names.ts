/** The word that makes a name a secret's, in a name whose words are in lower case and joined by `_`. */
const TELLING = [
  'pass_?(?:word|wd|phrase)s?',
  'secrets?(?:_?string|_key_base)?',
  '(?:api|access|account|auth|encryption|license|master|private|secret|signing|subscription)_?keys?',
  '(?<!(?:page|next|continuation|cancel|cancellation|max|eos|bos|pad)_?)token',
  'authorization|cookies?|credentials?',
  // The session keys of Bitwarden and 1Password.
  '^(?:bw_session|op_session_\\w+)',
  // Bare, PWD is a directory.
  '(?<![^_])(?:(?:ssh|store|key|require)?pass|auth)|(?<=_)pwd',
].join('|');
/** Words that say which secret is meant, as in `password_2` and `apiKeyProd`. */
const WHICH =
  '\\d+|v\\d+|prod(?:uction)?|stag(?:e|ing)|dev|test|live|local|old|new|backup|value|b64|base_?64|confirm(?:ation)?';
const FIELD = new RegExp(`(?:${TELLING})(?:_(?:${WHICH}))*$`);

/** In capitals only, since `sort_key` is no secret and `STRIPE_KEY` is. */
const KEY = [
  '(?<!public|publishable|config|sort|primary|foreign|partition|cache|idempotency)_key',
  '_(?:pat|pw|salt|pepper)|mnemonic|seed_phrase',
  '(?<!allow|allowed|expose|exposed)_headers$',
].join('|');
/** In a variable any word may follow, as in `TOKEN_GITHUB`, except one that describes the secret. */
const VARIABLE = new RegExp(`(?:${TELLING}|${KEY})(?:_|$)`);
const DESCRIBES = new RegExp(
  `(?:^auth_|_auth_)(?!.*(?:${TELLING}|salt))|^(?:pass|cookie)_|_(?:${[
    'file|path|dir|home|sock|url|uri|endpoint|host|port|domain|region|arn|id|name|user|username|email|prefix|header',
    'type|mode|method|provider|helper|store|backend|command|cmd|source|format|algorithm|alg|version|policy|scopes?',
    'count|limit|budget|size|len|length|min|max|ttl|timeout|expiry|expires|expiration|in|at|age|ms|seconds|days|rounds',
    'enabled|disabled|required|stdin|issuer|audience|env|through|rate',
  ].join('|')})$`,
);

/** Every name that `isSecretName` accepts holds one of these. */
export const NAME_HINT =
  /pass|secret|key|token|auth|cookie|credential|pwd|mnemonic|_(?:pat|pw|salt|pepper|phrase|headers)|(?:bw|op)_session/i;
/** A longer text is no name. */
export const MAX_NAME = 100;

/** Whether a field, header, flag or variable of this name holds a secret: `apiKey` and `DB_PASSWORD_2`, not `max_tokens`. */
export function isSecretName(name: string): boolean {
  const tail = name.slice(-MAX_NAME);
  if (!NAME_HINT.test(tail)) return false;
  const words = tail
    .replace(/([a-z])(?=[A-Z])|([A-Za-z])(?=\d+$)/g, '$1$2_')
    .replace(/[ .-]/g, '_')
    .toLowerCase()
    .replace(/_([vb])_(?=\d+$)/, '_$1');
  return FIELD.test(words) || (!/[a-z]/.test(tail) && VARIABLE.test(words) && !DESCRIBES.test(words));
}
