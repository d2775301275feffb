import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";
import { OLDEST_BROWSERS } from "./browsers.js";

export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    settings: { browsers: OLDEST_BROWSERS },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-var": "error",
      "prefer-const": "error",
      // The compat plug-in does not notice these.
      "no-restricted-syntax": [
        "error",
        { selector: "StaticBlock", message: "iOS 15.4 has no static blocks." },
      ],
      "no-restricted-properties": [
        "error",
        ...["timeout", "any"].map((property) => ({
          object: "AbortSignal",
          property,
          message: "iOS 15.4 lacks it.",
        })),
      ],
    },
  },
  {
    files: ["**/browser-check.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: { "no-var": "off" },
  },
];
