// The service worker. The network comes first; without it, one whole export is served from a copy.
"use strict";

const HOME = registration.scope;
const LIST = `${HOME}offline.json`;
// A larger site is copied only when the student asks.
const UNASKED_MEGABYTES = 40;
const PATIENCE_MS = 4000,
  AT_ONCE = 6;

const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(`${HOME} `));

// The list is stored last, so a copy that has it is whole.
async function wholeCopy() {
  for (const name of (await ownCaches()).reverse()) {
    const cache = await caches.open(name),
      list = await cache.match(LIST);
    if (list) return { cache, list };
  }
  return null;
}

async function copy(list, cache, earlier) {
  const before = earlier ? (await earlier.list.json()).files : {};
  const waiting = Object.entries(list.files);
  async function work() {
    for (let next; (next = waiting.pop());) {
      const [path, checksum] = next,
        address = HOME + path;
      if (await cache.match(address)) continue;
      const response =
        (before[path] === checksum && (await earlier.cache.match(address))) ||
        (await fetch(address, { cache: "no-cache" }));
      if (!response.ok) throw new Error(`${path} is missing`);
      // Some hosts redirect page.html to page, and a redirected response cannot answer a
      // navigation.
      const headers = { "content-type": response.headers.get("content-type") };
      await cache.put(address, new Response(await response.blob(), { headers }));
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

async function keep({ evenIfLarge, savesData }) {
  const readList = async () => (await fetch(LIST, { cache: "no-cache" })).json();
  const earlier = await wholeCopy();
  try {
    const list = await readList(),
      name = `${HOME} ${list.build}`;
    if (await caches.match(LIST, { cacheName: name })) return { state: "kept" };
    const megabytes = Math.ceil(list.bytes / 2 ** 20);
    if (!earlier && !evenIfLarge && (savesData || megabytes > UNASKED_MEGABYTES))
      return { state: "large", megabytes };
    const cache = await caches.open(name);
    await copy(list, cache, earlier);
    // If the site was published again meanwhile, this copy is a mixture.
    const isSound = (await readList()).build === list.build;
    if (isSound) await cache.put(LIST, Response.json(list));
    for (const each of await ownCaches())
      if ((each === name) !== isSound) await caches.delete(each);
    return { state: isSound || earlier ? "kept" : "failed" };
  } catch {
    return { state: earlier ? "kept" : "failed" };
  }
}

// Once the network has been slow, the rest of that page comes from the copy without waiting again.
let slowUntil = 0;

// The Python runtime is large, and its files are named by version. It is kept from its first use.
async function lasting(request) {
  const cache = await caches.open(`python ${HOME}`),
    kept = await cache.match(request);
  if (kept) return kept;
  const fresh = await fetch(request);
  if (fresh.ok) await cache.put(request, fresh.clone()).catch(() => {});
  return fresh;
}

async function answer(request) {
  if (request.url.startsWith(`${HOME}python/`)) return lasting(request);
  const address = request.url.split(/[?#]/)[0].replace(/\/$/, "/index.html");
  const whole = await wholeCopy();
  const kept = (await whole?.cache.match(address)) ?? (await whole?.cache.match(`${address}.html`));
  if (kept && Date.now() < slowUntil) return kept;
  const fresh = fetch(request, request.mode === "navigate" ? { cache: "no-cache" } : {});
  if (!kept) return fresh;
  const late = new Promise((resolve) => {
    setTimeout(resolve, PATIENCE_MS, "late");
  });
  const first = await Promise.race([fresh.catch(() => kept), late]);
  if (first === "late") slowUntil = Date.now() + 60_000;
  return first === "late" ? kept : first;
}

let keeping = Promise.resolve();
addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => {
  keeping = keeping
    .then(() => keep(event.data))
    .catch(() => ({ state: "failed" }))
    .then((result) => event.ports[0].postMessage(result));
  event.waitUntil(keeping);
});
addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(HOME))
    event.respondWith(answer(event.request));
});
