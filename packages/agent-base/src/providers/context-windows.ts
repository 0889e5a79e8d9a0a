// From the data of @pydantic/genai-prices 0.1.13. A family is listed only as far as its known members.
const WINDOWS: readonly (readonly [model: RegExp, tokens: number])[] = [
  [/^claude-(fable-5(-1)?|(opus|sonnet)-5(-5)?|haiku-5-5|opus-4-[678]|sonnet-4-6)$/, 1_000_000],
  [/^claude-(3-.*|(opus|sonnet|haiku)-4(-[015])?)$/, 200_000],
  [/^gpt-(5\.4(-pro)?|5\.6-(luna|sol|terra)|6-(astra|luna|sol)|6\.1-sol)$/, 1_050_000],
  [/^gpt-(4\.1(-mini|-nano)?|5\.5(-pro)?)$/, 1_000_000],
  [/^gpt-(5(-mini|-nano|-pro)?|5\.[12]|5\.4-(mini|nano))$/, 400_000],
  [/^(o1|o3|o3-mini|o4-mini)$/, 200_000],
  [/^gpt-4o(-mini)?$/, 128_000],
  [/^openai\/gpt-oss-(20|120)b$/, 131_072],
  [/^gemini-(2\.5-flash|4-argon)$/, 1_048_576],
  [/^gemini-(3\.[5-8]-flash|(2\.5|3\.[15])-flash-lite|3-flash-preview)$/, 1_000_000],
  [/^grok-4\.[567]$/, 500_000],
  [/^deepseek-v4-(flash|pro)$/, 1_000_000],
  [/^mistral-(large-2512|medium-3-5|small-2603)$/, 262_144],
];

/** A model's context window at its vendor, where known. A dated snapshot counts as its model. */
export function contextWindowOf(model: string): number | undefined {
  const name = model.replace(/-\d{4}-?\d\d-?\d\d$/, '');
  return WINDOWS.find(([pattern]) => pattern.test(name))?.[1];
}
