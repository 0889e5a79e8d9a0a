import { expect, test } from 'vitest';
import { readPage } from './page.js';

const read = (html, options = {}) =>
  readPage(html, {
    url: 'https://a.test/docs/',
    selectors: [],
    maxMatches: 2,
    parseTimeoutMs: 50_000,
    xml: false,
    ...options,
  });

test.each([
  ['<H2>A\r\n title</H2><p>One<br>two<p>Three &amp;&nbsp;four', '## A title\n\nOne\ntwo\n\nThree & four'],
  ['a<b> bold </b>b<i></i> <del>$9</del> 10<sup>3</sup>', 'a **bold** b ~~$9~~ 10^(3)'],
  ['<a href="../x?a=1">x</a> <a href="javascript:f()">y</a> <a href=#top>z</a>', '[x](https://a.test/x?a=1) y z'],
  [
    '<base href="/b/"><a href="f(1)"><img alt=Logo src=l.png></a>',
    '[![Logo](https://a.test/b/l.png)](<https://a.test/b/f(1)>)',
  ],
  ['<img alt=Chart src="data:image/png;base64,AAAA"><img src=spacer.gif>', '![Chart]'],
  ['<script>a</script><style>b</style><p hidden>c</p><!-- d --><noscript><p>e</p></noscript>', 'e'],
  ['<ol start=9><li>a<ul><li>b<li>c</ul><li><p>d<p>e</ol>', '9. a\n   - b\n   - c\n10. d\n    \n    e'],
  ['<pre><code class="language-py">if a:\n\n\n\t  b = "```"\n</code></pre>', '````py\nif a:\n\n\n\t  b = "```"\n````'],
  ['<ul><li>run<pre>a\n  b</pre></ul>', '- run\n  \n  ```\n  a\n    b\n  ```'],
  ['<blockquote>a<blockquote>b</blockquote></blockquote><code>x`y</code>', '> a\n> \n> > b\n\n`` x`y ``'],
  [
    '<table><tr><th>A<th colspan=2>B<tr><td rowspan=2>x|y<td>1<td>2<tr><td>3<td><p>4<p>5</table>',
    '| A | B | |\n| --- | --- | --- |\n| x\\|y | 1 | 2 |\n| x\\|y | 3 | 4 5 |',
  ],
  ['<table><tr><td><h1>Title</h1><td>Text</table>', '# Title\n\nText'],
  ['<p>a\0n&#0;s', 'an\ufffds'],
])('%j becomes %j', (html, markdown) => {
  expect(read(html).markdown).toBe(markdown);
});

test('selectors give text, attributes and the full count', () => {
  const html =
    '<title> T </title><a href=x style=y>1</a><a>2</a><a>3</a><table><tr><td>1<td>2</table><script type=application/ld+json>{"a":  1}</script>';
  expect(read(html, { selectors: ['a', 'tbody > tr', 'script', 'h1'] })).toMatchObject({
    title: 'T',
    matches: [
      { count: 3, elements: [{ text: '1', attributes: { href: 'https://a.test/docs/x' } }, { text: '2' }] },
      { elements: [{ text: '1 2' }] },
      { elements: [{ text: '{"a":  1}' }] },
      { selector: 'h1', count: 0 },
    ],
  });
  expect(() => read(html, { selectors: ['a['] })).toThrow(/Correct the CSS selector "a\["/);
});

test('a feed is read as XML', () => {
  const { matches } = read('<rss><item><link>u</link><title><![CDATA[a & b]]></title></item></rss>', {
    xml: true,
    selectors: ['link', 'title'],
  });
  expect(matches.map(({ elements }) => elements[0].text)).toEqual(['u', 'a & b']);
});

test('deep nesting is read up to the limit and refused past it', () => {
  expect(read(`${'<div>'.repeat(500)}a`).markdown).toBe('a');
  expect(() => read('<div>'.repeat(100_000))).toThrow(/nested over 512/);
});

test('a page that would take minutes to parse is broken off', () => {
  const html = `<p ${Array.from({ length: 500_000 }, (_, index) => `a${index}`).join(' ')}>`;
  expect(() => read(html, { parseTimeoutMs: 100 })).toThrow(/took over 100 ms/);
  expect(read('next').markdown).toBe('next');
});
