import { expect, test, vi } from 'vitest';
import { redactor } from './redact.js';

const { text, json } = redactor({}, 1000);
const filler = 'a1B2'.repeat(6);

test.each([
  [`use sk-ant-${filler} now`, 'use [redacted] now'],
  [`ghp_${filler} AKIA${'Q'.repeat(16)} AIza${filler}`, '[redacted] [redacted] [redacted]'],
  [`eyJ${filler}.${filler}.${filler}`, '[redacted]'],
  ['postgres://app:p@ss@db/main', 'postgres://app:[redacted]@db/main'],
  ['curl -H "Authorization: Bearer abc" -u me:pw x', 'curl -H "Authorization: [redacted]" -u me:[redacted] x'],
  ['DB_PASSWORD=hunter2\nPORT=80', 'DB_PASSWORD=[redacted]\nPORT=80'],
  ['{"apiKey": "two \\"words", "n": 1}', '{"apiKey": "[redacted]", "n": 1}'],
  [JSON.stringify('{"token":"a b","n":1}'), JSON.stringify('{"token":"[redacted]","n":1}')],
  ['Cookie: a=1; b=2\nHost: x', 'Cookie: [redacted]\nHost: x'],
  ['login --password hunter2 --quiet', 'login --password [redacted] --quiet'],
  [`/a?key=${filler}&access_token=t&page=2`, '/a?key=[redacted]&access_token=[redacted]&page=2'],
  ['a\n-----BEGIN RSA PRIVATE KEY-----\nMII\n-----END RSA PRIVATE KEY-----\nb', 'a\n[redacted]\nb'],
])('hides the secret in %j', (given, shown) => {
  expect(text(given)).toBe(shown);
});

test.each(['max_tokens: 100', 'the task-management-service-overview', 'http://localhost:80/a@b', 'a secret garden'])(
  'leaves %j alone',
  (given) => expect(text(given)).toBe(given),
);

test('hides fields by name at any depth, and keeps odd names as data', () => {
  const given = JSON.parse('{"headers":[{"X-Api-Key":"k"}],"password":1234,"max_tokens":5,"__proto__":{"a":1}}');
  expect(JSON.stringify(json(given))).toBe(
    '{"headers":[{"X-Api-Key":"[redacted]"}],"password":"[redacted]","max_tokens":5,"__proto__":{"a":1}}',
  );
});

test("hides the application's secrets and the environment's, also when encoded", () => {
  vi.stubEnv('ACME_API_KEY', 'from/the/env');
  const own = redactor({ secrets: ['a"b', undefined, '', /card (\d+)/] }, 1000);
  vi.unstubAllEnvs();
  expect(own.text('from%2Fthe%2Fenv a\\"b card 42.')).toBe('[redacted] [redacted] [redacted].');
});

test('shows no part of a secret that the cut divides', () => {
  const secret = 'z'.repeat(400);
  expect(redactor({ secrets: [secret] }, 10).text(`it is ${secret}`)).toBe('it is [redacted][... 396 more characters]');
  expect(redactor({}, 10).text(`it is sk-${filler}`)).toBe('it is [redacted][... 23 more characters]');
});

test('bounds a large value, and marks what is left out', () => {
  const shown = JSON.stringify(json({ rows: Array.from({ length: 100_000 }, (_, n) => `row ${n}`), last: 1 }));
  expect(shown.length).toBeLessThan(5000);
  expect(shown).toMatch(/more items\]"\],"\.{3}":"1 more fields"/);
});

test.each('sk- sk_live_ rk_test_ ghs_ github_pat_ glpat- xoxb- xai- gsk_ hf_ npm_ AIza ASIA'.split(' '))(
  'hides a key that begins with %s, and nothing else hints at',
  (prefix) => expect(text(prefix + filler)).toBe('[redacted]'),
);

test.each(['Bearer ', '?sig=', '&signature=', 'curl -u me:', 'curl --user me:', 'Passphrase : ', 'redis://:'])(
  'hides what follows %j',
  (lead) => expect(text(`${lead}${filler}@`)).not.toContain(filler),
);

test.each([
  ...'DB_PASS=§ MYSQL_PWD=§ STRIPE_KEY=§ SECRET_KEY_BASE=§ a;AccountKey=§ a;Pwd=§ PASSWORD=a&§'.split(' '),
  ...'{"auth":"§"} {"SecretString":"§"} {"token":["]","§"]} {"name":"DB_PASSWORD","value":"§"}'.split(' '),
  ...'<password>§</password> https://§@host/x whsec_§ ?X-Amz-Signature=§ password:\t§'.split(' '),
  'https://hooks.slack.com/services/T0/B0/§',
  'API key: §',
  '**Password:** §',
  "PASSWORD=a'§",
  "'password' => '§'",
  'password := "§"',
  'password            = §',
  'const apiKey: string = "§"',
  'env["API_KEY"] = "§"',
  'db:\n  password: two words §',
  'password: |\n  a\n  §',
  '- name: API_TOKEN\n  value: §',
  '{"credentials": {"id": "§"}}',
  'curl -H "Authorization: ApiKey §"',
  'mysql -uroot -p§',
  '§\nAB==\n-----END PRIVATE KEY-----',
])('hides the secret in %j, and keeps the next line', (form) => {
  const shown = text(`${form.replace('§', filler)}\nport: 80`);
  expect(shown).not.toContain(filler);
  expect(shown).toMatch(/\nport: 80$/);
});

test('keeps the command after a variable, and names that only look secret', () => {
  expect(text('TOKEN=a rm -r b && TOKEN=c&& ls')).toBe('TOKEN=[redacted] rm -r b && TOKEN=[redacted]&& ls');
  const plain = 'PWD=/home/me sort_key=name bypass=1\npass: 12\nmkdir -pv a';
  expect(text(plain)).toBe(plain);
});

test.each([
  { headers: [{ name: 'Authorization', value: filler }] },
  { headers: [['x-api-key', filler]] },
  { headers: { Authorization: `Bearer ${filler}` } },
  { argv: ['login', '--password', filler] },
  { command: `login --password ${filler}` },
  { credentials: { id: filler } },
  { apiKeys: [filler] },
  { pass: filler },
])('hides the secret of %j, also in the result', (args) => {
  const found = new Set<string>();
  expect(JSON.stringify(json(args, found))).not.toContain(filler);
  expect(text(`bad ${filler}`, found)).toBe('bad [redacted]');
});

test('hides a password that the environment holds inside a URL', () => {
  vi.stubEnv('DATABASE_URL', `postgres://app:${filler}@db/main`);
  const own = redactor({}, 1000);
  vi.unstubAllEnvs();
  expect(own.text(`bad ${filler}`)).toBe('bad [redacted]');
});
