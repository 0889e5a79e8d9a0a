export { type PageOptions, renderSession, renderSessions } from './page.js';
export type { StudioAgent, StudioMemory, StudioOptions } from './server/options.js';
export { type Studio, startStudio } from './server/start.js';
export { sessionLink } from './view/links.js';
export type { SessionLog } from './view/shapes.js';
