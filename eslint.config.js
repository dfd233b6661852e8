import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["assets/phone/*.js"], languageOptions: { globals: globals.browser } },
  // The tests run in Node, and hand functions to the page.
  { files: ["tests/browser/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
