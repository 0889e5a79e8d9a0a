import { expect, test } from 'vitest';
import { isSecretFile } from './files.js';

test.each([
  ...'.env .ENV a/.env.local .env~ .env-prod .env_backup .env2 prod.env prod.env.bak #.env# .#.env'.split(' '),
  ...'.dev.vars.production .envrc .env.swp .prod.env.swp server.key.old.1 id_rsa .ssh/config .npmrc~'.split(' '),
  ...'.docker/config.json .docker/config.json.bak credentials.json terraform.tfstate.backup a\\.env'.split(' '),
  ...'env.local deploy_key .boto .terraformrc .sentryclirc local.settings.json .codex/auth.json a.kdbx'.split(' '),
  ...['.env copy', 'Copy of .env', 'credentials (1).json', 'secrets copy 2.yaml', 'examples/.env', '.aws.bak/config'],
])('%s holds secrets', (path) => expect(isSecretFile(path)).toBe(true));

test.each([
  ...'.env.example .env.local.example .env.example.local .env.sample~ .env.dist .env.d.ts id_rsa.pub'.split(' '),
  ...'env.ts src/env/a.json .environment config.json secrets.ts docs/secrets.md keys.json . .. a.keyboard'.split(' '),
  ...'credentials.example.json example.env src/credentials/a.py locales/en/auth.json deploy_key.pub'.split(' '),
])('%s holds none', (path) => expect(isSecretFile(path)).toBe(false));
