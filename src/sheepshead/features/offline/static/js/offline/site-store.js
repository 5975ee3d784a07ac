/** The site as the service worker keeps it. */

/** The browser then looks for a newer one each time that a page opens. */
export const startServiceWorker = () => navigator.serviceWorker.register("/service-worker.js");

/** @type {(worker: ServiceWorker) => Promise<void>} */
async function settled(worker) {
  while (worker.state !== "activated" && worker.state !== "redundant")
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
}

/** Keeps the server's pages and files now. It throws unless those of this build are then whole. */
export async function keepSite(build = document.documentElement.dataset.build) {
  const registration = await startServiceWorker();
  if (!registration.installing) await registration.update();
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  if (worker) await settled(worker);
  if (!(await hasSite(build)))
    throw new Error("The site’s pages could not be stored on this device.");
}

/** Whether that build's pages and files are whole. @param {string | undefined} build */
export async function hasSite(build) {
  for (const name of await caches.keys()) {
    const isWhole = () => caches.match(`/kept/${name.slice(5)}/pages`, { cacheName: name });
    if (name.startsWith(`site-${build}-`) && (await isWhole())) return true;
  }
  return false;
}
