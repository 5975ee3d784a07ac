/** A round's seating and sheets, to print. */
import { pageIsReady, startPage } from "../lib/start.js";

startPage(async () => {
  document.getElementById("print")?.addEventListener("click", () => print());
  pageIsReady();
});
