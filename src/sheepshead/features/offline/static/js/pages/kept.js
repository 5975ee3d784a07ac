/** While a kept page is open, it holds a lock that stops its release's files being cleared out. */
const [, , site] = new URL(import.meta.url).pathname.split("/");

navigator.locks.request(`site-${site}`, { mode: "shared" }, () => new Promise(() => {}));
