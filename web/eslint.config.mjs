import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config({ ignores: ["dist"] }, js.configs.recommended, typescript.configs.strict, {
  files: ["src/**"],
  extends: [typescript.configs.recommendedTypeCheckedOnly],
  languageOptions: { parserOptions: { projectService: true } },
  rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
});
