/** After a move, the way on is to the invitation or club at which the player was a stranger. */
import { find } from "../lib/dom.js";
import { thisTab } from "../lib/storage.js";

const door = thisTab.read("door");
if (door) {
  const way = find("#way-on", HTMLAnchorElement);
  way.href = door;
  way.textContent = "Carry on";
  way.addEventListener("click", () => thisTab.write("door", ""));
}
