import js from "@eslint/js";
import globals from "globals";

// Paths are from the top of the repository.
export default [
  js.configs.recommended,
  {
    // The page joins these files into one module, so they share a scope, are strict, and cannot import or export.
    files: ["src/**"],
    languageOptions: {
      sourceType: "script",
      parserOptions: { ecmaFeatures: { impliedStrict: true } },
      globals: globals.browser,
    },
  },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
