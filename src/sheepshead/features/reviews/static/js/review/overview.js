/** A hand or a game in a few lines. */
/** @import { Highlight, Overview } from "#api" */
import { make } from "../lib/dom.js";

/**
 * @param {Overview} overview
 * @param {boolean} graded whether there were choices, and all have been graded
 * @param {(highlight: Highlight) => string} toLink
 */
export function overviewLines({ turning_point, best, to_learn }, graded, toLink) {
  /** @type {(title: string, highlight: Highlight | null, more?: HTMLElement) => HTMLElement | null} */
  const line = (title, highlight, more) =>
    highlight &&
    make(
      "li",
      { class: "menu" },
      make("a", { href: toLink(highlight) }, make("strong", {}, title), ` ${highlight.text}`),
      more ?? null,
    );
  const lesson = to_learn?.lesson
    ? make(
        "a",
        { href: `/learn/${to_learn.lesson}#back` },
        make("strong", {}, `Lesson: ${to_learn.lesson_title}`),
      )
    : undefined;
  const nothing = [make("strong", {}, "To learn:"), " The coach found nothing to correct."];
  return make(
    "ul",
    { class: "menu" },
    line("Turning point:", turning_point),
    line("Your best:", best),
    line("To learn:", to_learn, lesson) ?? (graded && make("li", {}, make("p", {}, ...nothing))),
  );
}
