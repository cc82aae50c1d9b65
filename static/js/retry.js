// A part of a page that htmx fetches once asks again after a failure that may pass. A poll does so by itself.
const RETRY_MS = 2000;

document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
  const url = elt.getAttribute("hx-get");
  const mayPass = xhr.status === 0 || xhr.status === 429 || xhr.status >= 500;
  if (!url || !mayPass || elt.matches('[hx-trigger*="every"]')) return;
  setTimeout(() => elt.isConnected && htmx.ajax("GET", url, { source: elt }), RETRY_MS);
});
