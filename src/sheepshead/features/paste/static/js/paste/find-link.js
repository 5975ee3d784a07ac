/** Finds a link to this site in a message, however it was wrapped on the way. */

const MOST_CHARACTERS = 20_000;
const MOST_WRAPPERS = 5;

/** Our links are plain ASCII, so a curly quote or an emoji ends one, as a space does. */
const BETWEEN_WORDS = /[^!-~]+|[<>"()]/;
const SCHEME = /https?:\/\//i;
const TRACKING = /^(utm_.*|.*clid|mibextid|igsh(id)?|mc_[ce]id|_gl|[gw]braid)$/i;
/** A home-screen app could not leave these, as they are not pages. */
const FOR_PROGRAMS = ["api", "static", "healthz"];
/** Pages that a message may name beside the link or code that matters. */
const GENERAL = /^\/(keep|paste)?([?#]|$)/;
const CODE_ALONE = /^\s*([a-z\d]{4})[\s-]*([a-z\d]{4})\W*$/i;
/** A code has no 0, 1, I, L, O or U. It only looks ahead, as a word may stand in two matches. */
const LIKE_A_CODE =
  /(?:^|[^\w/#=.@-])(?=([2-9a-hjkmnp-tv-z]{4})( ?[-‐-—] ?| ?)([2-9a-hjkmnp-tv-z]{4})(?![\w@-]))/gi;

/**
 * Gives an address of the site at `host`, from its first slash on, or throws the reason.
 * @type {(message: string, host: string) => string}
 */
export function pathIn(message, host) {
  if (!message.trim()) throw new Error("Paste the link in the box first.");
  if (message.length > MOST_CHARACTERS) {
    throw new Error("That is over 20,000 characters. Paste just the part with the link.");
  }
  const links = message.split(BETWEEN_WORDS).flatMap((word) => linkIn(word, host) ?? []);
  const ours = links.map((link) => unwrapped(link, host)).filter((link) => isAt(link, host));
  const paths = ours.filter(isAPage).map(withoutTracking);
  const code = message.match(CODE_ALONE)?.slice(1) ?? codeIn(message);
  const particular = paths.find((path) => !GENERAL.test(path));
  if (particular) return particular;
  if (code) return `/carry#${code.join("-").toUpperCase()}`;
  if (paths[0]) return paths[0].replace(/^\/paste.*/, "/");
  if (ours.length) throw new Error("That link is not to a page, so it cannot be opened here.");
  if (!links[0]) throw new Error(`There is no link in that. One to this site has ${host} in it.`);
  const other = unwrapped(links[0], host).host;
  throw new Error(`That link is for ${other}. Only links to ${host} open here.`);
}

/** The halves of the likeliest code. Words such as "back-yard" look like one, so it takes two signs. @param {string} message */
function codeIn(message) {
  const saysCode = /\bcode\b/i.test(message);
  const found = [...message.matchAll(LIKE_A_CODE)].map(
    ([, first = "", between = "", second = ""]) => {
      const halves = [first, second];
      const mixed = halves.map((half) => /\d/.test(half) && /\D/.test(half));
      const signs = [saysCode, between.trim(), !/[a-z]/.test(first + second), ...mixed];
      return { halves, signs: signs.filter(Boolean).length };
    },
  );
  return found.filter(({ signs }) => signs >= 2).sort((a, b) => b.signs - a.signs)[0]?.halves;
}

/** @type {(word: string, host: string) => URL | undefined} */
function linkIn(word, host) {
  const trimmed = word.match(/^.*[\w-]/)?.[0] ?? "";
  const start = trimmed.search(SCHEME);
  if (start >= 0) return parsed(trimmed.slice(start));
  // A link that is read out, or copied from an address bar, has no "https://".
  const bare = parsed(`https://${trimmed.replace(/^\W+/, "")}`);
  return bare && !bare.username && (isAt(bare, host) || /\.[a-z]{2,}\//i.test(trimmed))
    ? bare
    : undefined;
}

/** @param {string} address */
function parsed(address) {
  try {
    return new URL(address);
  } catch {
    return undefined;
  }
}

/**
 * Facebook, Google and Outlook send a link through their own site, with the real one in the query.
 * @type {(link: URL, host: string, wrappers?: number) => URL}
 */
function unwrapped(link, host, wrappers = 0) {
  if (isAt(link, host) || wrappers === MOST_WRAPPERS) return link;
  const inside = [...link.searchParams.values()].find((value) => value.search(SCHEME) === 0);
  const inner = inside && parsed(inside);
  if (!inner) return link;
  inner.hash ||= link.hash;
  return unwrapped(inner, host, wrappers + 1);
}

/** @type {(link: URL, host: string) => boolean} */
const isAt = (link, host) => link.host.replace(/^www\./, "") === host.replace(/^www\./, "");

/** It also refuses a path that starts with two slashes, which would name another site. @param {URL} link */
function isAPage({ pathname }) {
  const place = pathname.match(/^\/([a-z-]+)(\/|$)/)?.[1];
  return place ? !FOR_PROGRAMS.includes(place) : pathname === "/";
}

/** Some apps add theirs to the very end, after an invitation's secret. @param {URL} link */
function withoutTracking({ pathname, search, hash }) {
  const isOurs = (/** @type {string} */ part) => !TRACKING.test(part.split("=")[0] ?? "");
  const query = search.slice(1).split("&").filter(isOurs).join("&");
  const fragment = hash.replace(/\?.*/, "").split("&").filter(isOurs).join("&");
  return pathname + (query && `?${query}`) + fragment;
}
