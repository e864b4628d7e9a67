import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target"] },
  js.configs.recommended,
  { files: ["src/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["src/html/*.js"], languageOptions: { sourceType: "module" } },
  // These two become one script, so only tsc, which reads them together, can tell what is defined.
  { files: ["src/cli/commands/book/*.js"], rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
];
