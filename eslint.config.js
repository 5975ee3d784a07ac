// Holds the scripts to the oldest browser that we support. Biome does all other linting.
import { createRequire } from "node:module";
import compat from "eslint-plugin-compat";
import esX from "eslint-plugin-es-x";

const require = createRequire(import.meta.url);
const { api, javascript } = require("@mdn/browser-compat-data");
const { browserslist } = require("./package.json");
const FLOOR = Number(browserslist[0].split(" ")[1]);
const message = `iOS Safari ${FLOOR} lacks it.`;

// The plugins cannot tell what a variable holds, so they miss `form.requestSubmit()`. The later
// members of these kinds are refused by name. If an older member of anything has the same name,
// they are refused only after the kind's own, as in `AbortSignal.timeout`.
const KINDS =
  /^(Document|(HTML\w*)?Element|Navigator|Window|AbortSignal|Response|URL|Array|Iterator|Map|Object|Promise|Set|String)$/;
const isOld = (support) =>
  !(support.prefix || support.flags || support.alternative_name) &&
  Number.parseFloat(String(support.version_added).replace("≤", "")) <= FLOOR;
const members = Object.entries({ ...api, ...javascript.builtins }).flatMap(([object, kind]) =>
  Object.entries(kind)
    .filter(([, member]) => member.__compat)
    .map(([name, member]) => ({
      object,
      property: name.replace(/_static$/, ""),
      old: [member.__compat.support.safari_ios].flat().some(isOld),
    })),
);
const oldNames = new Set(members.filter(({ old }) => old).map(({ property }) => property));
const later = members.filter(({ object, old }) => !old && KINDS.test(object));
const newNames = [...new Set(later.map(({ property }) => property))].filter(
  (name) => !oldNames.has(name),
);
const newEvents = newNames.flatMap((name) => name.match(/^\w+(?=_event$)/) ?? []).join("|");

export default [
  {
    languageOptions: { ecmaVersion: 2022 },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    plugins: { compat, "es-x": esX },
    // The plugin takes any variable called `highlight` for the browser's class of that name.
    settings: { browsers: browserslist, polyfills: ["Highlight"] },
    rules: {
      "compat/compat": "error",
      // The parts of ES2022 and before that came late to Safari.
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "es-x/no-top-level-await": "error",
      "no-restricted-properties": [
        "error",
        ...newNames.map((property) => ({ property, message })),
        ...later.map(({ object, property }) => ({ object, property, message })),
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: `[callee.property.name=addEventListener][arguments.0.value=/^(${newEvents})$/]`,
          message: `This event is too new. ${message}`,
        },
      ],
    },
  },
  { files: ["**/browser-check.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
