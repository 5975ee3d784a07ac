// Opens the site when the server does not answer. It is a classic script, which more browsers take.
//
// A cache holds one release whole, under `/kept/NAME/`. Only kept pages ask for those addresses, so
// nothing that a page from the server asks for is ever answered here.

/** @typedef {Event & {waitUntil: (work: Promise<unknown>) => void}} Lasting */
/** @typedef {Lasting & {request: Request, respondWith: (reply: Promise<Response>) => void}} Fetching */

/** The server puts `siteName` before this script. @type {any} */
const scope = self;
/** @type {string} */
const SITE = scope.siteName;
const PATIENCE_MS = 5000;
const ON_A_SLOW_LINE_MS = 20_000;
const PROXY_FAILURES = [502, 503, 504];
const WEB_WORKER = "js/offline/worker.js";
/** @type {Record<string, string>} */
const KINDS = { js: "text/javascript", css: "text/css", svg: "image/svg+xml" };

let patience = PATIENCE_MS;

/** @type {(site: string, path: string) => Promise<Response | undefined>} */
const keptFile = (site, path) =>
  caches.match(`/kept/${site}/${path}`, { cacheName: `site-${site}` });

/** The list of pages is stored last, and a cache counts only once it has it. */
async function fill() {
  if (await keptFile(SITE, "pages")) return;
  const reply = await fetch("/api/site");
  /** @type {{name: string, pages: [string, string][], files: Record<string, string>, workers_policy: string}} */
  const { name, pages, files, workers_policy } = await reply.json();
  if (name !== SITE) throw new Error("The server changed meanwhile.");
  const cache = await caches.open(`site-${SITE}`);
  /** @type {(path: string, text: string, kind?: string) => Promise<void>} */
  const put = (path, text, kind) => {
    const headers = new Headers({ "content-type": `${kind}; charset=utf-8` });
    for (const same of ["content-security-policy", "referrer-policy", "x-content-type-options"])
      headers.set(same, reply.headers.get(same) ?? "");
    if (path === WEB_WORKER) headers.set("content-security-policy", workers_policy);
    return cache.put(`/kept/${SITE}/${path}`, new Response(text, { headers }));
  };
  await Promise.all([
    ...Object.entries(files).map(([path, text]) =>
      put(path, text, KINDS[path.replace(/.*\./, "")]),
    ),
    ...pages.map(([, html], index) => put(`pages/${index}`, html, "text/html")),
  ]);
  await put("pages", JSON.stringify(pages.map(([paths]) => paths)), "application/json");
}

/** The last page stands in for any other. @type {(site: string, path: string, orAnyOther?: boolean) => Promise<Response | undefined>} */
async function keptPage(site, path, orAnyOther = false) {
  /** @type {string[]} */
  const pages = (await (await keptFile(site, "pages"))?.json()) ?? [];
  const index = pages.findIndex((paths) => new RegExp(`^(?:${paths})$`).test(path));
  const isOwn = index < pages.length - 1;
  return isOwn || orAnyOther ? keptFile(site, `pages/${index}`) : undefined;
}

/** Those that are whole, newest first. */
async function keptSites() {
  const names = (await caches.keys()).flatMap((name) => name.match(/^site-(.+)/)?.[1] ?? []);
  const lists = await Promise.all(names.map((site) => keptFile(site, "pages")));
  return names.filter((_, index) => lists[index]).reverse();
}

/** The site of the downloaded game's own build. `pieces.js` writes the note. */
async function siteOfTheGame() {
  const note = await caches.match("/offline/stored", { cacheName: "device-runtime" });
  const build = (await note?.json())?.releases[0]?.build;
  return (await keptSites()).find((site) => site.startsWith(`${build}-`));
}

/** The page must be of the same release as the Python that it drives, even with a signal. @param {string} path */
async function deviceTable(path) {
  const site = await siteOfTheGame();
  return site ? keptPage(site, path) : undefined;
}

/** Spares the last release too, as one of its pages may be opening just now. */
async function clearOldSites() {
  const { held = [] } = await navigator.locks.query();
  const wanted = [
    SITE,
    (await keptSites()).find((site) => site !== SITE),
    await siteOfTheGame(),
    ...held.map(({ name }) => name?.replace("site-", "")),
  ];
  for (const name of await caches.keys())
    if (name.startsWith("site-") && !wanted.includes(name.slice(5))) await caches.delete(name);
}

/** The server's own 503 is a page that says what is wrong. @param {Response} reply */
const isTheServers = (reply) =>
  !PROXY_FAILURES.includes(reply.status) || reply.headers.has("sheepshead-build");

/** @type {(event: Fetching, path: string) => Promise<Response>} */
async function openPage(event, path) {
  const ownTable = /^\/device(\/|$)/.test(path) && (await deviceTable(path).catch(() => undefined));
  if (ownTable) return ownTable;
  const askedAt = Date.now();
  const asking = fetch(event.request);
  const answer = asking.then(
    (reply) => (isTheServers(reply) ? reply : undefined),
    () => undefined,
  );
  event.waitUntil(answer.then((reply) => reply && noteAnswer(Date.now() - askedAt)));
  const inTime = await Promise.race([
    answer,
    new Promise((giveUp) => setTimeout(giveUp, patience)),
  ]);
  if (inTime instanceof Response) return inTime;
  patience = PATIENCE_MS;
  return (await keptPage(SITE, path, true).catch(() => undefined)) ?? asking;
}

/** After a late answer the next page waits longer, or a slow line could never open one. @param {number} took */
function noteAnswer(took) {
  patience = took > PATIENCE_MS / 2 ? ON_A_SLOW_LINE_MS : PATIENCE_MS;
  // The cache is whole already, unless the browser has cleared it.
  return fill().catch(() => {});
}

scope.addEventListener("install", (/** @type {Lasting & {addRoutes?: Function}} */ event) => {
  // Where the browser can, it does not even wake this worker for these.
  const direct = ["/api/*", "/static/*"].map((urlPattern) => ({
    condition: { urlPattern },
    source: "network",
  }));
  event.addRoutes?.(direct).catch(() => {});
  event.waitUntil(fill().then(() => scope.skipWaiting()));
});

scope.addEventListener("activate", (/** @type {Lasting} */ event) => {
  event.waitUntil(Promise.all([scope.clients.claim(), clearOldSites()]));
});

scope.addEventListener("fetch", (/** @type {Fetching} */ event) => {
  const { method, mode, url } = event.request;
  const path = new URL(url).pathname;
  const [, site, file = ""] = path.match(/^\/kept\/([^/]+)\/(.+)/) ?? [];
  if (method !== "GET" || /^\/(api|static)\//.test(path)) return;
  if (site) event.respondWith(keptFile(site, file).then((kept) => kept ?? Response.error()));
  else if (mode === "navigate") event.respondWith(openPage(event, path));
});
