/** A page that only has words and links. */
import { showFailure } from "../lib/banner.js";
import { watchLinks } from "../lib/links.js";
import { thisTab } from "../lib/storage.js";
import { guardTaps } from "../lib/tap-guard.js";

// It must still not take the tail of a double tap.
guardTaps();
watchLinks(showFailure);

const [wayBack, table] = [document.getElementById("to-the-table"), thisTab.read("table")];
if (wayBack && table && table !== "/") Object.assign(wayBack, { href: table, hidden: false });
