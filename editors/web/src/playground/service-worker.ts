// Serves the whole site from one cache, so that it works offline and a page never mixes two versions. A new version
// waits until every tab of the old one is closed, or until the only tab asks for it.

/** The names of the site's files, and a hash of their contents. The build defines both. */
declare const FILES: string[];
declare const VERSION: string;

// TypeScript cannot load the types of a service worker beside those of a page, so the few that are needed are here.
type Extendable = Event & { waitUntil(work: Promise<unknown>): void };
interface Client {
  url: string;
  frameType: string;
  postMessage(message: unknown): void;
}
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void>; matchAll(options: { includeUncontrolled: boolean }): Promise<Client[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate", listener: (event: Extendable) => void): void;
  addEventListener(type: "message", listener: (event: Extendable & { source: Client }) => void): void;
  addEventListener(
    type: "fetch",
    listener: (event: { request: Request; respondWith(response: Promise<Response>): void }) => void,
  ): void;
};

const { scope } = self.registration;
/** All the sites of an origin share its caches. A URL has no space, so no other folder's caches start like this. */
const PREFIX = `puz-playground ${scope} `;
const CACHE = PREFIX + VERSION;
const URLS = FILES.map((name) => new URL(name, scope).href);

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(URLS.map((url) => new Request(url, { cache: "no-cache" })));
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(url: string, request: Request): Promise<Response> {
  const cached = await caches.match(url, { cacheName: CACHE, ignoreVary: true });
  if (!cached) return fetch(request);
  // Some hosts redirect `panel.html` to `panel`, and a browser will not navigate to a response that was redirected.
  return cached.redirected ? new Response(cached.body, cached) : cached;
}

async function update(asker: Client): Promise<void> {
  const all = await self.clients.matchAll({ includeUncontrolled: true });
  const tabs = all.filter(({ frameType, url }) => frameType !== "nested" && URLS.includes(fileOf(url)));
  if (tabs.length > 1) asker.postMessage("busy");
  else await self.skipWaiting();
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => event.waitUntil(update(event.source)));
self.addEventListener("fetch", (event) => {
  const url = fileOf(event.request.url);
  if (event.request.method === "GET" && URLS.includes(url)) event.respondWith(respond(url, event.request));
});

function fileOf(address: string): string {
  const { origin, pathname } = new URL(address);
  return origin + pathname.replace(/\/$/, "/index.html");
}

export {};
