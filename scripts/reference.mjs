// `npm run reference`: writes the API reference to .cache/reference, and fails if an export has no TSDoc.
// TypeDoc needs a compiler API that TypeScript 7 lacks, so it reads the built declarations with TypeScript 6.
// npx fetches both, which keeps them out of the workspace's install.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { installAndBuild, root, runQuietly } from './install-and-build.mjs';
import { manifests } from './tarballs.mjs';

const TOOLS = ['typedoc@0.28.20', 'typescript@6.0.3'];

if (!process.argv.includes('--no-build')) installAndBuild('@x/*');

const out = join(root, '.cache/reference');
mkdirSync(out, { recursive: true });
const scratch = mkdtempSync(`${out}-`);
process.on('exit', () => rmSync(scratch, { recursive: true }));
const write = (name, text) => {
  writeFileSync(join(scratch, name), text);
  return name;
};

// One file for each public entry gives its page the name that users import. The meta package only re-exports.
const files = [];
for (const [folder, { name, description, exports }] of manifests) {
  if (folder === 'agent-works') continue;
  for (const [path, { types }] of Object.entries(exports)) {
    // An entry such as `./sqlite-process` or `./worker` is a program that its package starts.
    if (!types || /-process$|\/worker$/.test(path)) continue;
    const target = relative(scratch, join(root, 'packages', folder, types.replace(/\.d\.ts$/, '.js')));
    const comment = `/**\n * ${path === '.' ? description : ''}\n * @module ${name}${path.slice(1)}\n */`;
    files.push(write(`entry-${files.length}.d.ts`, `${comment}\nexport * from ${JSON.stringify(target)};\n`));
  }
}

const compilerOptions = { strict: true, skipLibCheck: true, module: 'nodenext', target: 'es2023', types: ['node'] };
const typedocOptions = {
  name: 'agent-works',
  entryPoints: files,
  out,
  readme: 'none',
  useFirstParagraphOfCommentAsSummary: true,
  disableSources: true,
  excludeExternals: true,
  navigation: { includeFolders: false },
  plugin: [join(root, 'scripts/require-tsdoc.mjs')],
  validation: { notExported: false },
  treatWarningsAsErrors: true,
};
write('tsconfig.json', JSON.stringify({ compilerOptions, files, typedocOptions }));
runQuietly('npx', ['-y', ...TOOLS.map((tool) => `--package=${tool}`), 'typedoc'], { cwd: scratch });
console.log(`The reference of ${files.length} entries is at ${join(out, 'index.html')}`);
