import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      complexity: ["error", 20],
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
    },
  },
  { files: ["live/board/**", "live/page/**", "live/desk/**"], languageOptions: { globals: globals.browser } },
  { files: ["live/worker/**", "cardlab_classroom/**"], languageOptions: { globals: globals.worker } },
  { files: ["cardlab_classroom/**/deno-main.js"], languageOptions: { globals: { Deno: false } } },
  { files: ["live/service/**"], languageOptions: { globals: globals.serviceworker } },
  { files: ["live/build/**", "tests/live/**"], languageOptions: { globals: globals.node } },
];
