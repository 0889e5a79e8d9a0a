/** Folders in which every file counts. */
const FOLDERS = String.raw`\.(?:ssh|gnupg|aws|kube|azure)`;
const NAMES = [
  // .env, .env.local, .env-prod, .env_backup, .env2, prod.env
  String.raw`\.env(?:[^a-z].*)?|.+\.env|env\.(?:local|dev|development|staging|prod|production)|\.envrc(?:\..+)?|\.flaskenv|\.dev\.vars(?:[^a-z].*)?`,
  String.raw`.+\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfstate)|id_(?:rsa|dsa|ecdsa|ed25519).*|deploy[-_]key`,
  String.raw`\.(?:npmrc|pypirc|pgpass|git-credentials|htpasswd|dockercfg|vault-token|s3cfg|my\.cnf)|[._]netrc|kubeconfig`,
  String.raw`\.(?:boto|terraformrc|sentryclirc)|local\.settings\.json`,
  String.raw`\.?(?:credentials|secrets?)\.(?:json|ya?ml|toml|ini|tfvars)|\.secrets|credentials\.tfrc\.json`,
  String.raw`(?:client_secret|service[-_]?account[-_]?key).*\.json|service[-_]account\.json|application_default_credentials\.json`,
].join('|');
const SECRET = new RegExp(`^(?:${FOLDERS}|${NAMES})$`, 's');
/** Files whose own name is too common to tell. */
const IN_FOLDER =
  /^(?:\.docker\/config\.json|gh\/hosts\.yml|\.(?:cargo|gem)\/credentials|\.?(?:codex|composer)\/auth\.json)$/;

/** Templates that are meant to be committed, public keys, and source code such as `.env.d.ts`. */
const HARMLESS = /(?:^|[._-])(?:example|sample|template|tmpl|tpl|dist|schema)(?![a-z])|\.(?:pub|md|[cm]?[jt]sx?)$/;
/** What editors, file managers, merges and people add to the name of a copy. */
const COPY_START = /^(?:\.?#|copy of |\.(?=.*\.sw[a-p]$))/;
const COPY_END =
  /(?:[~#]|\.~\d+~|[ ._-]+(?:bak|backup|old|orig|save|saved|copy|tmp|rej|sw[a-p]|\d+)| ?\(\d+\))$|(?:[ _-]+(?:copy|backup|old)(?: \d+)?| \d+| ?\(\d+\))(?=\.[a-z]+$)/;
const MAX_NAME = 255;

/**
 * Whether a file or folder holds secrets, going by its path: `.env` files, keys and the credentials of common tools,
 * with their copies and backups. Examples such as `.env.local.example` do not. Letter case is ignored.
 */
export function isSecretFile(path: string): boolean {
  const names = path.toLowerCase().split(/[\\/]/);
  return names.some((name, index) => {
    if (name.length > MAX_NAME) return false;
    const originals = originalsOf(name);
    if (originals.some((original) => HARMLESS.test(original))) return false;
    return originals.some((original) => SECRET.test(original) || IN_FOLDER.test(`${names[index - 1]}/${original}`));
  });
}

/** A name, and the names of the files that it may be a copy of. */
function originalsOf(name: string): string[] {
  const names = [name];
  for (let rest = name; COPY_END.test(rest); names.push(rest)) rest = rest.replace(COPY_END, '');
  const start = COPY_START.exec(name)?.[0];
  return start ? [...names, ...names.map((one) => one.slice(start.length))] : names;
}
