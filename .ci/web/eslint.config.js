import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: "A player's text is only ever text." }));

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { curly: "error", eqeqeq: "error", "prefer-const": "error", "no-var": "error", "no-eval": "error", "no-restricted-properties": ["error", ...markup] },
  },
];
