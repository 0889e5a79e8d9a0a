/** Words that say nothing about which tool is meant. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about am an and any are as at be been but by can could did do does for from had has have he her here him his how i
  if in into is it its just let me my need of on or our please s she should so some t that the their them then there
  these they this those to us want was we were what when which who will with would you your`.split(/\s+/),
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
