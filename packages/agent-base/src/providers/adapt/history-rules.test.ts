import { describe, expect, test } from 'vitest';
import { assistant, call, IMAGE, PDF, result, user } from '../../../test/providers/messages.js';
import { picky } from '../../../test/providers/picky.js';
import { read, SIGNATURE, sent, WIRES } from '../../../test/providers/wires.js';
import type { Message } from '../../model/message.js';

const image = (n: number) => ({ ...IMAGE, data: btoa(`image number ${n}..`.slice(0, 15)) });
const imagesIn = (raw: string) => raw.match(/aW1hZ2Ug[\w+/]+/g) ?? [];
const ONCE = [1, true, 'request_adapted'];
const LEFT_OUT = [1, true, 'attachment_left_out'];

describe.each(Object.values(WIRES))('$model', ({ model, call: calling }) => {
  async function signed(signature = SIGNATURE): Promise<Message[]> {
    const { content } = await read(model, JSON.parse(JSON.stringify(calling('{}')).replaceAll(SIGNATURE, signature)));
    const id = content.find((part) => part.type === 'tool-call')?.id ?? '';
    return [assistant(model, ...content), result(id, 'sunny')];
  }

  test.each([
    'The encrypted content Axyz could not be verified.',
    'messages.1.content.0: Invalid `signature` in `thinking` block. It is bound to a different conversation.',
    'Corrupted thought signature.',
    'Words that nobody has seen before.',
  ])('drops old reasoning, and keeps new, after: %s', async (words) => {
    const { learns, ask, requests } = await picky(model, ({ raw }) => raw.includes(SIGNATURE) && words);
    const messages = [user('Hi'), ...(await signed())];
    const { outcome, raw } = await learns({ messages });
    expect(outcome).toEqual(ONCE);
    expect(raw).toContain('sunny');
    await ask({ messages: [...messages, ...(await signed('signed-anew'))] });
    expect(requests.slice(3).map(({ raw }) => raw.includes('signed-anew'))).toEqual([true]);
  });

  test.each([
    [400, 'Failed to deserialize the JSON body: messages[3]: unknown variant `image_url`, expected `text`'],
    [400, 'messages[0].content must be a string'],
    [400, 'Invalid content type. image_url is only supported by certain models.'],
    [400, 'Image input modality is not enabled for this model'],
    [400, 'acme is not a multimodal model'],
    [500, 'failed to process inputs: this model is missing data required for image input'],
    [404, 'No endpoints found that support image input'],
    [500, 'image input is not supported - hint: if this is unexpected, you may need to provide the mmproj'],
  ])('sends no more images after a %i: %s', async (status, words) => {
    const { learns, ask, requests } = await picky(model, ({ raw }) => imagesIn(raw).length > 0 && words, { status });
    const messages = [user('See', image(1)), assistant('other', call('a')), result('a', 'Home', image(2))];
    const { outcome, raw } = await learns({ messages });
    expect(outcome).toEqual(LEFT_OUT);
    expect(raw).toMatch(/See.*cannot read images.*Home.*cannot read images/);
    await ask({ messages: [user(image(3))] });
    expect(requests).toHaveLength(4);
  });

  test('tells each conversation that loses an attachment', async () => {
    const { ask, warnings } = await picky(model, () => false, { capabilities: { maxImages: 0 } });
    for (const session of ['a', 'b', 'a']) await ask({ messages: [user(IMAGE)] }, session);
    expect(warnings.map(({ code }) => code)).toEqual(['attachment_left_out', 'attachment_left_out']);
  });

  test('leaves out a PDF and keeps the image beside it', async () => {
    const words = "Invalid value: 'file'. Supported values are: 'text' and 'image_url'.";
    const { learns } = await picky(model, ({ raw }) => raw.includes(PDF.data) && words);
    const { outcome, raw } = await learns({ messages: [user(PDF, image(1))] });
    expect([outcome, imagesIn(raw).length]).toEqual([LEFT_OUT, 1]);
  });

  test.each([
    [20, 'At least one of the image dimensions exceed max allowed size for many-image requests: 2000 pixels'],
    [5, 'Too many images provided. This model supports up to 5 images'],
    [1, 'At most 1 image(s) may be provided in one prompt.'],
    [12, 'Too many images.'],
  ])('keeps at most the newest %i images after: %s', async (most, words) => {
    const { learns } = await picky(model, ({ raw }) => imagesIn(raw).length > most && words);
    const shots = Array.from({ length: 24 }, (_, n) => [assistant('other', call(`c${n}`)), result(`c${n}`, image(n))]);
    const { outcome, raw } = await learns({ messages: [user('Look'), ...shots.flat()] });
    expect(outcome).toEqual(LEFT_OUT);
    expect(imagesIn(raw).length).toBeGreaterThan(most / 2);
    expect(imagesIn(raw).at(-1)).toBe(image(23).data);
  });

  test.each([
    [400, 'You uploaded an unsupported image. Please make sure it has one of the following formats: png'],
    [500, 'failed to process inputs: image: unknown format'],
  ])('leaves out only the new image that the server cannot read, after a %i', async (status, words) => {
    const { learns } = await picky(model, ({ raw }) => raw.includes(image(2).data) && words, { status });
    const { outcome, raw } = await learns({ messages: [user(image(1)), assistant('other', 'A dot.'), user(image(2))] });
    expect([outcome, imagesIn(raw)]).toEqual([LEFT_OUT, [image(1).data]]);
  });

  test('gets past an old attachment that is refused in unknown words, but not past a new one', async () => {
    const { learns, ask } = await picky(model, ({ raw }) => imagesIn(raw).length > 0 && 'Bad request.');
    const messages = [user(image(1)), assistant('other', 'A dot.'), user('Thanks')];
    expect((await learns({ messages })).outcome).toEqual(LEFT_OUT);
    await expect(ask({ messages: [user(image(2))] })).rejects.toMatchObject({ code: 'bad_request' });
  });

  test('sends an attachment under the type that its bytes have', async () => {
    const png = { type: 'image', mediaType: 'image/jpeg', data: 'iVBORw0KGgoAAAAN' } as const;
    const webp = { type: 'file', mediaType: 'application/octet-stream', data: btoa('RIFF\x24\0\0\0WEBPVP8 ') } as const;
    const { raw } = await sent(model, { messages: [user(png, webp)] });
    expect(raw.match(/(image|application)\/[\w-]+/g)).toEqual(['image/png', 'image/webp']);
  });

  test.each([
    [400, 'Conversation roles must alternate user/assistant/user/assistant/...'],
    [500, 'Jinja Exception: Conversation roles must alternate user/assistant'],
    [400, "Unexpected role 'user' after role 'tool'"],
  ])('makes roles alternate after a %i: %s', async (status, words) => {
    const rolesIn = (body) =>
      (body.messages ?? body.input ?? body.contents).map(({ role, type }) => role ?? type).join();
    const isBad = (body) => /(user|tool|output),user|(assistant|model),(assistant|model)/.test(rolesIn(body));
    const { learns } = await picky(model, ({ body }) => isBad(body) && words, { status });
    const thought = assistant('other', { type: 'reasoning', text: 'Hm' });
    const messages = [user('one'), thought, user('two'), assistant('other', call('a')), result('a', 'three')];
    const { outcome, raw } = await learns({
      messages: [...messages, user('four'), assistant('other', 'five'), assistant('other', 'six'), user('seven')],
    });
    expect(outcome).toEqual(ONCE);
    expect(raw).toMatch(/one.*two.*three.*four.*five.*six.*seven/);
  });

  test('moves the instructions to the user where there is no system role', async () => {
    const { learns } = await picky(
      model,
      ({ raw }) => /"(system|instructions)/.test(raw) && 'System role not supported',
    );
    const { outcome, raw } = await learns({ instructions: 'Be brief.' });
    expect(outcome).toEqual(ONCE);
    expect(raw).toMatch(/Be brief.*Hi/);
  });

  test('renames calls for a template that wants nine characters', async () => {
    const words = 'Tool call IDs should be alphanumeric strings with length 9!';
    const { learns } = await picky(model, ({ raw }) => raw.includes('call_1') && words);
    const messages = [user('Hi'), assistant('other', call('call_1')), result('call_1', 'sunny')];
    expect((await learns({ messages })).outcome).toEqual(ONCE);
  });

  test('keeps no lesson from a refusal that adapting did not end', async () => {
    let isBroken = true;
    const { ask, requests, warnings } = await picky(model, () => isBroken && 'The image service is misconfigured.');
    const messages = [user(image(1)), ...(await signed())];
    await expect(ask({ messages })).rejects.toThrow('misconfigured');
    isBroken = false;
    await ask({ messages });
    expect([requests.at(-1)?.raw, warnings]).toEqual([requests[0]?.raw, []]);
  });
});

test('sends reasoning back on Chat Completions never, or always, as the server wants', async () => {
  const thought = { type: 'reasoning', text: 'Hm' } as const;
  const messages = [
    user('Hi'),
    assistant('compatible/m', thought, 'Yes'),
    user('And?'),
    assistant('other', 'No'),
    user('?'),
  ];
  const fields = (raw: string) => raw.match(/reasoning_content/g)?.length ?? 0;
  const never = await picky(
    'compatible/m',
    ({ raw }) => fields(raw) > 0 && "property 'reasoning_content' is unsupported",
  );
  const always = await picky('compatible/m', ({ raw }) => fields(raw) < 2 && 'Missing `reasoning_content` field');
  for (const { learns } of [never, always]) expect((await learns({ messages })).outcome).toEqual(ONCE);
});
