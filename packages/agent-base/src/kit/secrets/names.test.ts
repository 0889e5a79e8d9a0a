import { expect, test } from 'vitest';
import { isSecretName } from './names.js';

test.each([
  ...'password apiKey X-Api-Key --password _authToken PGPASSWORD DB_PASS MYSQL_PWD STRIPE_KEY GITHUB_PAT'.split(' '),
  ...'API_KEY_PROD DB_PASSWORD_2 password2 apiKeyV2 TOKEN_GITHUB SECRET_KEY_BASE AUTH_SECRET_GOOGLE'.split(' '),
  ...'Authorization set-cookie aws_secret_access_key clientSecret OTLP_HEADERS PassWord'.split(' '),
  ...'AUTH_SALT ADMIN_PW HASH_PEPPER WALLET_MNEMONIC BW_SESSION OP_SESSION_my'.split(' '),
])('%s names a secret', (name) => expect(isSecretName(name)).toBe(true));

test.each([
  ...'max_tokens MAX_TOKENS tokenCount nextPageToken sort_key author bypass PWD OLDPWD PATH KEYBOARD'.split(' '),
  ...'BCRYPT_SALT_ROUNDS sea_salt DESKTOP_SESSION XDG_SESSION_ID'.split(' '),
  ...'SSH_AUTH_SOCK XAUTHORITY AWS_ACCESS_KEY_ID PASSWORD_STORE_DIR TOKEN_URL GIT_CONFIG_KEY_0 PUBLIC_KEY'.split(' '),
  ...'TOKENIZERS_PARALLELISM GIT_AUTHOR_NAME GIT_ASKPASS --password-stdin AUTH_REALM A_PASS_ENV CORS_ALLOWED_HEADERS request_headers LD_LIBRARY_PATH'.split(
    ' ',
  ),
])('%s names none', (name) => expect(isSecretName(name)).toBe(false));
