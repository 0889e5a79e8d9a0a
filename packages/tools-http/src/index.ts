export { type HostApproval, hostApproval } from './approval.js';
export { createHttpClient, type HttpClient, type HttpClientOptions, type HttpResponse } from './client.js';
export type { HttpCredential } from './credentials.js';
export type { HttpMethod, HttpRequest } from './request.js';
export { type HttpRules, isLocalhostUrl, isPublicAddress } from './rules.js';
export { type HttpToolsOptions, httpTools } from './tools.js';
