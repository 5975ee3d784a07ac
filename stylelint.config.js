// Holds the styles to the oldest browser that we support. Biome does all other linting.
import { createRequire } from "node:module";

const { browserslist } = createRequire(import.meta.url)("./package.json");

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  reportDescriptionlessDisables: true,
  reportNeedlessDisables: true,
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      // Safari has the common uses of these four.
      {
        browsers: browserslist,
        ignore: ["css-clip-path", "css-display-contents", "css-overflow", "intrinsic-width"],
      },
    ],
    // What the plugin's data leaves out.
    "declaration-property-value-disallowed-list": { "/^overflow/": ["/clip/"] },
    "function-disallowed-list": ["color-mix", "light-dark"],
    "selector-pseudo-class-disallowed-list": ["modal", "popover-open", "/^user-/"],
  },
};
