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
  { files: ["page/**", "desk/*", "desk/sandbox/**"], languageOptions: { globals: globals.browser } },
  { files: ["worker/**", "desk/worker/**"], languageOptions: { globals: { ...globals.worker, PYODIDE_INFO: false } } },
  { files: ["service/**"], languageOptions: { globals: globals.serviceworker } },
  { files: ["build/**"], languageOptions: { globals: globals.node } },
];
