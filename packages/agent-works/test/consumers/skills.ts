import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { loadSkills, skills } from '@x/skills';
import { call } from './call.js';

mkdirSync('skills/greet', { recursive: true });
writeFileSync('skills/greet/SKILL.md', '---\nname: greet\ndescription: How to greet.\n---\nSay ahoy.\n');
assert.match(await call({ use: [skills(await loadSkills(['skills']))] }, 'load_skill', { name: 'greet' }), /Say ahoy/);
