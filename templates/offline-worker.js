// Shows our offline page when a page cannot be fetched. Only that page's own static files are cached, so nothing
// private stays on the device, and a board never comes from a cache.
const OFFLINE_PAGE = "{{ offline_page|escapejs }}";
const OFFLINE_FILES = [...new Set([...OFFLINE_PAGE.matchAll(/<(?:link|script|img)[^>]* (?:href|src)="([^"]+)"/g)].map(([, path]) => path))];
const CACHE = "offline-page";

self.addEventListener("install", (event) => event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(OFFLINE_FILES))));
self.addEventListener("activate", (event) => event.waitUntil(activate()));

async function activate() {
  await self.registration.navigationPreload?.enable(); // Or every page would wait for this worker to start.
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) {
    if (!OFFLINE_FILES.includes(new URL(request.url).pathname)) await cache.delete(request);
  }
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(pageOrOffline(event));
  else if (OFFLINE_FILES.includes(new URL(request.url).pathname)) {
    event.respondWith(fetch(request).catch(() => caches.match(request, { ignoreVary: true })));
  }
});

async function pageOrOffline({ request, preloadResponse }) {
  try {
    return (await preloadResponse) ?? (await fetch(request));
  } catch {
    const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": "default-src 'self'" };
    return new Response(OFFLINE_PAGE, { status: 503, headers });
  }
}
