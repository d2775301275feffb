import { OLDEST_BROWSERS } from "./browsers.js";

// The page works as well without these, or with the part of them that those browsers have.
const OPTIONAL = [
  "accent-color",
  "align-content.flex_context.start_end", // used in grids only, which the plug-in cannot tell
  "container-type", // see --container-width in base.css
  "outline",
  "resize",
  "scrollbar-color",
  "text-wrap",
];

export default {
  plugins: ["stylelint-browser-compat"],
  reportNeedlessDisables: true,
  rules: {
    "plugin/browser-compat": [
      true,
      {
        browserslist: OLDEST_BROWSERS,
        allow: { features: OPTIONAL.map((name) => `properties.${name}`), prefix: true },
      },
    ],
    // The plug-in does not notice these.
    "function-disallowed-list": [/^(color-mix|light-dark|(ok)?l(ab|ch)|sqrt|pow|round|mod|abs|sin|cos|tan)$/],
    "max-nesting-depth": 0,
    "property-disallowed-list": ["rotate", "scale", "translate"],
    "unit-disallowed-list": ["cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax"],
  },
};
