import { expect, test } from 'vitest';
import { createRedactor } from './redactor.js';

const { text } = createRedactor({ guess: true });
const secret = 'Zq7madeUpV4lue9xZq7madeUp';

test.each([
  ...'DB_PASS=§ MYSQL_PWD=§ API_KEY_PROD=§ DB_PASSWORD_2=§ a;AccountKey=§;b=1 a;Pwd=§ ?access_token=§&a=1'.split(' '),
  ...'{"auth":"§"} {"SecretString":"§"} {"name":"DB_PASSWORD","value":"§"} {\\"token\\":\\"§\\"}'.split(' '),
  ...'<password>§</password> https://§@host/x redis://:§@host ?X-Amz-Signature=§ password:\t§'.split(' '),
  'API key: §',
  '**Password:** §',
  "'password' => '§'",
  'password := "§"',
  'const apiKey: string = "§"',
  'env["API_KEY"] = "§"',
  '- name: API_TOKEN\n  value: §',
  'curl -H "Authorization: §" -u me:§ x',
  'mysql -uroot -p§ app',
  `psql -c "CREATE USER app WITH PASSWORD '§'"`,
  "CREATE USER app IDENTIFIED BY '§';",
  'docker login -u me -p § r.test',
  'echo § | docker login --password-stdin',
  'sshpass -p § ssh -p 22 host',
  'redis-cli -h db -a § ping',
  'openssl rsa -passin pass:§ -in a',
  'aws configure set aws_secret_access_key § --profile a',
  'npm config set //r.test/:_authToken §',
  'gh secret set NPM_TOKEN --body "§"',
  'gh secret set STRIPE -R a/b -b § && ls',
  "define('DB_PASSWORD', '§');",
  'ENV API_TOKEN §',
  'machine host login me password §',
  'login --password § --quiet',
  'git config --global github.token §',
  "SET PASSWORD FOR a = '§'",
  "db.setPassword('§')",
  'htpasswd -b file me §',
  'keytool -storepass §',
  'vault login § && ls',
  'vault login -no-print § && ls',
  'ldapsearch -x -D cn=me -w § -b dc=a',
  'smbclient //h/share -U me%§',
  '7z a -p§ a.7z',
  'mosquitto_pub -u me -P § -t a',
  'rabbitmqctl add_user me §',
  "define('AUTH_SALT', '§');",
  'aws ssm put-parameter --name /a/db_password --value §',
  'echo "me:§" | chpasswd',
  "INSERT INTO users (name, password) VALUES ('a,b', '§'), (f(1, 2), '§'); DROP TABLE 'a'",
  'stripe_api_key_eu = "§"',
  'dbPasswordReadonly: §',
  'curl --user=me:§ x',
  '(TOKEN=§) && f(password=§, a=1) && echo TOKEN=§>>out.txt',
  '{"columns":["id","password","n"],"rows":[[1,"§",2],[{"a":1,"b":2},"§",null],[3,null,"a"]],"note":"a"}',
  ' id | api_key\n----+----\n  1 | §\n  2 | §\n(2 rows)',
  '| user | password |\n|---|---|\n| me | § |',
  'name,token,n\r\n"a, b",§,1\r\nc,§,2\r',
  'TOKEN=§ rm -r b && TOKEN=§&& ls',
  'TOKEN=§;rm -r b',
  'TOKEN=§|tee b',
  'TOKEN="§$(rm -r b)" ls',
  'password: § && rm -r b',
])('hides just the secret in %j', (form) => {
  for (const value of [secret, 'hunter2'].slice(0, /§@host\/|Signature/.test(form) ? 1 : 2)) {
    expect(text(`${form.replaceAll('§', value)}\nport: 80`)).toBe(`${form.replaceAll('§', '[redacted]')}\nport: 80`);
  }
});

test.each(['  password: ', 'a/b.yml:12:  password: ', '+password = ', '.env:3:PASSPHRASE=', '-PASSPHRASE='])(
  'hides every word of a passphrase after %j',
  (lead) => expect(text(`${lead}correct horse battery\nnext`)).toBe(`${lead}[redacted]\nnext`),
);

test.each([
  ['Cookie: a=1; b=2\nHost: x', 'Cookie: [redacted]\nHost: x'],
  ['{"token":["]","a"],"n":1}', '{"token":[redacted],"n":1}'],
  ['{"apiKey": "two \\"words", "n": 1}', '{"apiKey": "[redacted]", "n": 1}'],
  ['password: |\n  a\n  b\nport: 80', 'password: [redacted]\nport: 80'],
  ["PASSWORD=a'b&c;D", 'PASSWORD=[redacted]'],
  ['postgres://app:p@ss@db/main', 'postgres://app:[redacted]@db/main'],
  [`eyJ${secret}.${secret}.${secret}`, '[redacted]'],
  [`a\n-----BEGIN RSA PRIVATE KEY-----\n${secret}\nAB==\n-----END RSA PRIVATE KEY-----\nb`, 'a\n[redacted]\nb'],
  [`"-----BEGIN PRIVATE KEY-----\\n${secret}\\n-----END PRIVATE KEY-----" && ls`, '"[redacted]" && ls'],
  [`1\t-----BEGIN PRIVATE KEY-----\n2\t${secret}\n3\t${secret}`, '1\t[redacted]'],
  [`${secret}\nAB==\n-----END PRIVATE KEY-----`, '[redacted]-----END PRIVATE KEY-----'],
])('hides the secret in %j', (given, shown) => expect(text(given)).toBe(shown));

test.each('sk- sk_live_ rk_test_ ghs_ github_pat_ glpat- xoxb- xai- gsk_ hf_ npm_ whsec_ AIza ASIA'.split(' '))(
  'hides a key that begins with %s',
  (prefix) => expect(text(prefix + secret)).toBe('[redacted]'),
);

test.each([
  'max_tokens: 100',
  'the task-management-service-overview',
  'http://localhost:80/a@b',
  'a secret garden',
  'token_usage: 1234567, tokenId: a1b2c3d4, passwordHash = sha256sum(a)',
  'PWD=/home/me sort_key=name bypass=1\npass: 12\nmkdir -pv a',
  'grep -rl -- "-----BEGIN RSA PRIVATE KEY" . | xargs rm && git push --force',
  'grep -l -- "-----BEGIN PRIVATE KEY-----" *\nrm -r b',
  'git commit -m "fix token: expiry" && git push --force',
  'grep "password:" a && rm "b"',
  "grep 'token='|xargs rm 'b'",
  'TOKEN="$(./rotate-all-keys.sh)" ./deploy',
  'TOKEN=`./rotate` ./deploy',
  'curl -H "Authorization: Bearer $TOKEN" x',
  'kubectl delete secret db-creds-v2',
  'docker run -u 1000:1000 -p 80:80 app',
  "Unexpected token '<'",
  'npm_config_user_agent_string=npm',
])('leaves %j alone', (given) => expect(text(given)).toBe(given));

test('the command after an emptied variable stays, and a value after a stray space does not', () => {
  for (const command of ['TOKEN= rm -rf build', 'API_KEY= ./deploy.sh', 'TOKEN= PATH=/x python3 a.py'])
    expect(text(command)).toBe(command);
  expect(text('DB_PASSWORD= hunter22 # old')).toBe('DB_PASSWORD= [redacted] # old');
});
