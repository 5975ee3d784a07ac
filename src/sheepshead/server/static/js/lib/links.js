/** What two kinds of link need, on whichever page they stand. */
import { thisTab } from "./storage.js";

/** An iPhone's home-screen app has no address bar, and no button to go back or reload. */
export const isHomeScreenApp = () => "standalone" in navigator && navigator.standalone === true;

/** @param {(error: unknown) => void} onFailure */
export function watchLinks(onFailure) {
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link) return;
    if (link.matches("[href='/keep#open']")) noteTheDoor();
    // The app would show the file in the page's place, with no way out.
    if (link.hasAttribute("download") && isHomeScreenApp()) {
      event.preventDefault();
      import("./share-file.js").then((code) => code.shareFile(link), onFailure);
    }
  });
}

/** Where to come back to with one's games. An invitation's secret must not go in an address. */
function noteTheDoor() {
  const { pathname, search, hash } = location;
  const isADoor = !/^\/(home|tables)?$|^\/[/\\]/.test(pathname);
  thisTab.write("door", isADoor ? pathname + search + hash : "");
}
