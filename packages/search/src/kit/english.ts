/** Words that say nothing about what is looked for, with the pieces of contractions such as "don't" and "I've". */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about am an and any are as at be been but by can could did do does for from had has have he her here him his how i
  if in into is it its just let me my need of on or our please s she should so some t that the their them then there
  these they this those to us want was we were what when which who will with would you your d ll m re ve don didn doesn
  isn being doing having hers also very really than too such both each other why whose whom`.split(/\s+/),
);

/** Names that only capitals or signs tell from such a word or a letter. */
export const NAMES =
  /\b(?:(?:IT|US|WHO|Will(?! (?:I|you|he|she|it|we|they|the|there)\b)|Don(?!['’]t))\b|[A-Ga-g](?:#|\+\+))/g;

/** Forms that a stemmer cannot reduce, each after its base. Those that are also common words, like "left", stay out. */
export const BASE_FORMS: ReadonlyMap<string, string> = new Map(
  `become became, begin began begun, break broke broken, bring brought, build built, buy bought, catch caught,
  child children, choose chose chosen, come came, draw drew drawn, drink drank drunk, drive drove driven, eat ate eaten,
  fall fell fallen, feed fed, feel felt, fight fought, find found, fly flew flown, foot feet, forget forgot forgotten,
  get got gotten, give gave given, go went gone goes, grow grew grown, hear heard, hide hid hidden, hold held, keep kept,
  know knew known, lead led, lend lent, lose lost, make made, man men, mean meant, meet met, mouse mice, pay paid,
  person people, ride rode ridden, run ran, say said, see saw seen, seek sought, sell sold, send sent, shoot shot,
  sing sang sung, sit sat, sleep slept, speak spoke spoken, spend spent, stand stood, steal stole stolen, swim swam swum,
  take took taken, teach taught, tell told, think thought, throw threw thrown, tooth teeth, understand understood,
  wake woke woken, wear wore worn, wife wives, win won, woman women, write wrote written`
    .split(',')
    .map((group) => group.trim().split(' '))
    .flatMap(([base = '', ...forms]) => forms.map((form): [string, string] => [form, base])),
);

/** What people and APIs call the same action or thing. None belongs to one product. */
export const SYNONYMS: readonly (readonly string[])[] = [
  'create add new make insert start register',
  'get read show view fetch retrieve display see open load',
  'list all enumerate show browse',
  'search find query lookup look locate where',
  'update edit change modify set patch replace fix',
  'delete remove erase drop forget rid clear discard',
  'write save store put record remember',
  'send post tell notify publish say',
  'reply respond answer',
  'move rename relocate',
  'copy duplicate clone',
  'run execute evaluate invoke launch',
  'stop close cancel end quit kill',
  'navigate go visit open',
  'select choose pick',
  'type enter fill input',
  'click press tap',
  'wait pause sleep',
  'upload attach',
  'merge combine join',
  'check verify validate status',
  'calculate compute sum total',
  'directory folder',
  'file document',
  'user person people member account who',
  'image picture photo screenshot',
  'issue bug ticket problem',
  'repository repo project',
  'message chat mail email',
  'comment note remark',
  'page site website url link',
  'info information details metadata properties',
  'history log recent past',
  'database table db',
  'event meeting appointment',
  'location place address',
  'settings config configuration preferences',
].map((group) => group.split(' '));
