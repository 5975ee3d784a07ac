/** A page that only has words and links. */
import { thisTab } from "../lib/storage.js";
import { guardTaps } from "../lib/tap-guard.js";

// It must still not take the tail of a double tap.
guardTaps();
document.getElementById("to-the-table")?.setAttribute("href", thisTab.read("table") ?? "/");
