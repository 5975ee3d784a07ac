"""The lint that holds the page to the oldest Safari. `scripts/lint` shows that it can pass."""

import subprocess
from pathlib import Path

LINT = Path(__file__).parents[2] / "scripts/lint-browser-floor"
FORM = 'document.createElement("form")'

REJECTED = {
    "timeout.js": "AbortSignal.timeout(5);",
    "unpacked.js": "const { timeout } = AbortSignal;",
    "sorted.js": "Object.freeze([2, 1]).toSorted();",
    "group.js": "Object.groupBy([], String);",
    "resolvers.js": "Promise.withResolvers();",
    "iterator.js": "new Map().values().toArray();",
    "submit.js": 'document.querySelector("form")?.requestSubmit();',
    "inherited.js": "class A extends HTMLElement { a() { this.showPopover(); } }",
    "mixin.js": "document.adoptedStyleSheets;",
    "global.js": "new CompressionStream('gzip');",
    "window.js": "window.requestIdleCallback(() => {});",
    "event.js": f'{FORM}.addEventListener("scrollend", () => {{}});',
    "lookbehind.js": 'new RegExp("(?<!a)b");',
    "static-block.js": "class A { static {} }",
    "await.js": "if (location.hash) await 1;",
    "newer-syntax.js": "/a/v;",
    "new/browser-check.js": "var f = () => 1;",
    "units.css": "a { --tall: 5cqh; }",
    "container.css": "@container (min-width: 9em) { a { top: 0; } }",
    "mix.css": "a { color: var(--a, color-mix(in srgb, red, blue)); }",
    "relative.css": "a { color: rgb(from red r g b); }",
    "nested.css": "a { top: 0; .b { top: 0; } }",
    "range.css": "@media (width >= 40em) { a { top: 0; } }",
    "overscroll.css": "a { overscroll-behavior: none; }",
    "keyword.css": "a { overflow: clip; }",
    "selector.css": "a:user-invalid { top: 0; }",
    "no-reason.css": """/* stylelint-disable-next-line function-disallowed-list */
        a { color: color-mix(in srgb, red, blue); }""",
}

ACCEPTED = {
    "page.js": """
        document.createElement("dialog").showModal();
        new ResizeObserver(() => [1].at(-1)).observe(document.body);
        class A { #one = 1; static two = 2; async #wait() { await this.#one; } }
    """,
    "excused.js": """
        // eslint-disable-next-line no-restricted-properties -- nothing depends on it.
        document.body.popover = "auto";
    """,
    "old/browser-check.js": "(function () { var old = !window.HTMLDialogElement; })();",
    "page.css": "a:has(b):focus-visible { height: 100dvh; aspect-ratio: 5 / 7; overflow: hidden; }",
}


def test_it_rejects_what_the_oldest_safari_lacks_and_nothing_else(tmp_path):
    samples = REJECTED | ACCEPTED
    for name, text in samples.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    run = subprocess.run([LINT, tmp_path], capture_output=True, text=True, timeout=300)
    assert {name for name in samples if f"/{name}" in run.stdout} == set(REJECTED), run
    assert run.returncode == 1
