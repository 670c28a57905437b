// Unknown names are the type checker's to find.
import { createRequire } from "node:module";

const js = createRequire(import.meta.url)("@eslint/js");

export default [js.configs.recommended, { rules: { "no-undef": "off", eqeqeq: "error" } }];
