import { expect, test } from 'vitest';
import { readPage } from './page.js';

const read = (html, selectors = []) =>
  readPage(html, { url: 'https://a.test/', selectors, maxMatches: 9, parseTimeoutMs: 50_000, xml: false });
const selected = (html, selector) => read(html, [selector]).matches[0].elements[0].text;

test.each([
  ['$19<sup>99</sup> 101<sub>2</sub>', '$19^(99) 101_(2)'],
  ['<span>$19</span><span>99</span><span>$5</span>0 <mark>20</mark>2<!-- -->4', '$19 99 $5 0 2024'],
  ['<i class="fa fa-eye"></i>12<i class="fa fa-heart"></i>78<img src=a>9<wbr>0', '12 78 90'],
  [
    '<span>5€</span><span>6 kg</span><span>7</span><span>-20%</span> <span>５</span><span>６</span>',
    '5€ 6 kg 7 -20% ５ ６',
  ],
  ['<span>2024</span>-01 <span>$</span><span>1</span><span>.5</span>', '2024-01 $1.5'],
  [
    '<p><span aria-label="4 of 5"><i class="fa fa-star"></i><svg></svg></span> <svg data-testid=CheckCircleIcon></svg>',
    '[4 of 5] [icon: check-circle]',
  ],
  [
    '<p><style>/* a */ .a, span.b{text-decoration:line-through} .c:hover{text-decoration:line-through}</style><span class=b>$3</span> <span class=old-price>$2</span> <span class=c>$1</span>',
    '~~$3~~ ~~$2~~ $1',
  ],
  ['10<span style="vertical-align: super">3</span> x<span class=sup>2</span>', '10^(3) x^(2)'],
  ['<p><style>.c7{font-size:8pt;vertical-align:sub}</style>H<span class=c7>2</span>O', 'H_(2)O'],
  ['1<sup>1</sup>&frasl;<sub>2</sub> cups, 5 m<sup>2</sup>/s', '1 1⁄2 cups, 5 m^(2)/s'],
  ['<span style="display: none">007</span>7', '[hidden: 007] 7'],
  ['<math><mn>1</mn><mfrac><mn>1</mn><mrow><mi>a</mi><mo>+</mo><mn>2</mn></mrow></mfrac></math>', '1 1/(a+2)'],
  ['<math><msup><mn>10</mn><mn>3</mn></msup><mroot><mn>8</mn><mn>3</mn></mroot></math>', '10^(3)(8)^(1/3)'],
  [
    '<math><semantics><mn>9</mn><annotation encoding="application/x-tex">3^2</annotation></semantics></math><span class=katex-html>32</span>',
    '$3^2$',
  ],
  ['<s>$29</s><span style="text-decoration: line-through">$25</span><ins>$19</ins>', '~~$29~~ ~~$25~~$19'],
  ['<p class="old line-through">$29</p>', '~~$29~~'],
  ['<svg aria-label=Yes></svg><svg><title>No</title></svg><i title=Soon></i><svg><path/></svg>', '[Yes][No][Soon]'],
  ['<i class="fa-solid fa-check"></i> SSO <i class="fa fa-home"></i>', '[icon: check] SSO'],
  ['<svg><use xlink:href="#icon-cross"/></svg>', '[icon: icon-cross]'],
  ['<span role=img aria-label="3 of 5">★★★★★</span>', '[3 of 5]'],
  [
    '<input type=CHECKBOX checked>a <input type=radio>b <span role=switch aria-checked=true></span>c',
    '[x] a [ ] b [x] c',
  ],
  ['<input value=3><input type=hidden value=t><input type=password value=p>', '[3]'],
])('%j is %j, as Markdown and by selector', (html, text) => {
  expect(read(html).markdown).toBe(text);
  expect(selected(html, 'body')).toBe(text);
});

test.each([
  ['<del><p>a<p>b</del>', '~~a~~\n\n~~b~~'],
  ['<code>2<sup>31</sup></code><code>b</code>', '`2^(31)` `b`'],
  ['<ol reversed><li>a<li value=7>b<li>c</ol>', '3. a\n7. b\n6. c'],
  [
    '<table><tr class=line-through><td>a<td><svg></svg><td><img src=no.png></table>',
    '| ~~a~~ | ~~[icon]~~ | ~~![](https://a.test/no.png)~~ |\n| --- | --- | --- |',
  ],
  [
    '<pre><input type=checkbox><code class=language-js>a;</code><code class=language-ts>b;</code><button>copy</button></pre>',
    '```js\na;\n```\n\n```ts\nb;\n```',
  ],
  ['<table><tr><td class=linenos><pre>1\n2</pre><td><pre>a\nb</pre></table>', '```\na\nb\n```'],
  ['<div role=tabpanel hidden>a</div><b aria-controls=x></b><div id=x hidden>b</div>', 'a\n\nb'],
  ['<x-y><template shadowrootmode=open><p>a</p></template></x-y>', 'a'],
])('%j becomes %j', (html, markdown) => {
  expect(read(html).markdown).toBe(markdown);
});

test.each([
  '<span class=linenos>1</span>x\n<span class=linenos>2</span>10',
  '<code>x</code><code>10</code>',
  '<span class=line>x</span><span class=line>10</span><span class=copy-btn>Copy</span>',
  '<code class=line-numbers><span class=line>x</span>\n<span class=line>10</span></code>',
  '<code class=n>x</code>\n<code class=mi>10</code>',
])('the code %j keeps its two lines', (html) => {
  expect(selected(`<pre>${html}</pre>`, 'pre')).toBe('x\n10');
});

test('streamed content takes the place of its fallback', () => {
  const html = `<main>a<!--$?--><template id="B:0"></template><!--$--><p>Loading</p><!--/$-->…<!--/$-->z</main>
    <div hidden id="S:0"><p>b <template id="P:1"></template></p></div><div hidden id="S:1">c</div>
    <script>$RS("S:1","P:1")</script><script>$RC("B:0","S:0")</script>`;
  expect(read(html)).toMatchObject({ markdown: 'a\n\nb c\n\nz', notes: [] });
  expect(selected(html, 'main p')).toBe('b c');
});

test('a note says what was not read', () => {
  const prose = `<p>${'word '.repeat(100)}</p><script src=a.js></script>`;
  for (const gap of ['<div id=root></div>', '<p>Loading…</p>', '<noscript>Please enable JavaScript.</noscript>']) {
    expect(read(prose + gap, ['h1']).notes, gap).toEqual([expect.stringContaining('need scripts')]);
  }
  expect(read('<h1>Shop</h1><script src=a.js></script>').notes).toHaveLength(1);
  expect(read(prose).notes).toEqual([]);
  expect(read('<p>a<span hidden>b</span>').notes).toEqual([expect.stringContaining('[hidden]')]);
  expect(selected('<p>1<span hidden>2</span>', 'p')).toBe('1 [hidden: 2]');
});

test('a selector keeps the lines of the code inside its match, and the name of an image that fills a cell', () => {
  expect(selected('<div>Run <pre># first\nif a:\n  b()</pre><pre>c()</pre> now</div>', 'div')).toBe(
    'Run\n# first\nif a:\n  b()\n\nc()\nnow',
  );
  expect(selected('<table><tr><td>SSO<td><img src="/i/tick.png?v=2"></table>', 'tr')).toBe('SSO [image: tick.png]');
});

test('an empty cell gives the yes or no of its class', () => {
  const html = '<table><tr><th>a<th>b<th>c<tr><td class="cell yes"><td class=no><td class=no-border></table>';
  expect(read(html).markdown).toContain('| [icon: yes] | [icon: no] | |');
});

test('emphasis does not join two numbers', () => {
  expect(read('<b>$3</b><i>7</i><b>$5</b>0').markdown).toBe('**$3** *7* **$5** 0');
});
