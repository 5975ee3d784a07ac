/** A page that only has words and links must still not take the tail of a double tap. */
import { guardTaps } from "../lib/tap-guard.js";

guardTaps();
