// Valid inputs for the fuzzer to start from.
const placeholder = (name) => `\${${name}}`;

export const SKILL_MD = `---
name: trip
description: >
  Finds a train: "fast". # note
arguments: from to
argument-hint: [from] [to]
allowed-tools: Read Bash(curl:*)
metadata: &m { a: [1, 2] }
when_to_use: Plan a trip #1
---

Go from $from to $ARGUMENTS[1], $0, in ${placeholder('CLAUDE_SKILL_DIR')}. See [fares](references/fares.md).
`;

export const SKILL_YAML = `name: release
description: Ships a version.
parameters:
  - name: env
    enum: [staging, prod]
  - name: replicas
    type: integer
    default: 2
  - { name: tags, type: array, required: false }
phases:
  - name: Ship to {{env}}
    steps:
      - Run the tests
      - tool: scale
        args: { count: "{{replicas}}" }
`;

const servers = {
  files: { command: 'npx', args: ['-y', placeholder('workspaceFolder')], env: { KEY: placeholder('KEY:-none') } },
  web: { type: 'http', url: 'https://example.com/mcp', headers: { A: `Bearer ${placeholder('input:key')}` } },
};
export const MCP_CONFIG = `// Servers\n${JSON.stringify({ inputs: [{ id: 'key', default: 'k' }], servers }, null, 1)}`;

export const BASH = [
  'ls -l "$HOME" | wc -l && echo $(cat a.txt) > b.txt # note',
  `for f in *.ts; do env A=1 timeout 5 bash -c 'echo "$f"'; done; find . -exec cat {} \\;`,
  `cat <<END\n${placeholder('a:-b')} $((1 + 2))\nEND\nf() { [[ -f a ]] || eval 'ls'; }`,
];

export const SQL = [
  `WITH t AS (SELECT 'a''b', "c", 1.5e3) SELECT count(*), $1, $q$x$q$, E'\\n' FROM t /* a /* b */ */ -- c\n;`,
  'EXPLAIN SELECT [a], `b` FROM main.t;',
  'PRAGMA table_info(t)',
];

export const HTML = `<html><head><title>A b</title><base href="/x/"></head><body><h1>Hi &amp; <b>you</b></h1>
<p>One <a href="a b">link</a><br><img src="i.png" alt="i"> <code>a\`b</code> <em> c </em></p><pre><code>x
y</code></pre><ol start="3"><li>a<ul><li>b</li></ul></li></ol><blockquote>q</blockquote>
<table><tr><th colspan="2">h</th></tr><tr><td rowspan="2">a|b</td><td>c</td></tr></table></body></html>`;

export const JSON_REPLIES = [
  '<think>Hm {"a":0}</think> Here: ```json\n{"a": [1, {"b": "c\\"}"}]}\n``` or { a: 1 } [2]',
  '{"a":{"b":[1,2]}}',
];

export const TOOL_OUTPUT = [
  '{"next_cursor":"abc==","order_id":7,"ids":["a1","b2"],"url":"https:\\/\\/example.com\\/a_(b)?c=1"}',
  'See src/a/b.ts:12, ~/x/y.md, C:\\a\\b, ord_8f3a, id: 5 and https://example.com/a.',
];
