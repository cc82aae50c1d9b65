// `fetch` that gives up, because a phone that has lost its network neither answers nor fails.
const PATIENCE_MS = 15_000;

export const request = (url, options) => fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
