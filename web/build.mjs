// Bundles the front end into pages, each with its script and its styles inline.
//
//   node build.mjs                                  the server's two pages in dist/, and their scripts' hashes
//   node build.mjs --one-file ENGINE.js OUT.html    the same with the WebAssembly engine
import { build } from "esbuild";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { argv } from "node:process";
import { fileURLToPath } from "node:url";

const here = dirname(fileURLToPath(import.meta.url));

/** Makes the module "podium-examples": each rules file of examples/, and the sheets beside them. */
const examples = {
  name: "examples",
  setup(bundler) {
    bundler.onResolve({ filter: /^podium-examples$/ }, () => ({ path: "all", namespace: "examples" }));
    bundler.onLoad({ filter: /all/, namespace: "examples" }, () => {
      const folder = join(here, "../examples");
      const names = readdirSync(folder, { recursive: true }).filter((name) => /\.(podium|csv|jsonl|txt)$/.test(name));
      const files = names.sort().map((name) => [name, readFileSync(join(folder, name), "utf8")]);
      return { contents: JSON.stringify(Object.fromEntries(files)), loader: "json" };
    });
  },
};

/** The licence of each npm package that has code in the bundle. */
function noticesOf(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const file = readdirSync(join(here, folder)).find((name) => /^licen[cs]e/i.test(name));
    // A package with no such file has its notice in the comment that opens its code.
    const text = readFileSync(
      join(here, file ? join(folder, file) : inputs.find((path) => path.startsWith(folder))),
      "utf8",
    );
    const notice = file ? text : /^(\/\/.*\s+)+/.exec(text)[0].replace(/^\/\/[ -]*/gm, "");
    return `${folder.replace(/.*node_modules\//, "")}\n\n${notice.trim()}`;
  });
  return notices.join("\n\n\n");
}

async function bundle(entry, alias) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: here,
    entryPoints: [entry],
    alias,
    plugins: [examples],
    bundle: true,
    minify: true,
    target: ["es2022", "safari16"],
    outdir: "dist",
    write: false,
    metafile: true,
    legalComments: "none",
  });
  const text = (ending) => outputFiles.find((file) => file.path.endsWith(ending)).text;
  // esbuild escapes "</script". An opened comment would also change how a browser finds the script's end.
  const script = text(".js").replaceAll("<!--", "\\x3C!--");
  const hash = createHash("sha256").update(script).digest("base64");
  return { script, hash, styles: text(".css"), notices: noticesOf(Object.keys(metafile.inputs)) };
}

function page({ script, styles, notices }, policy) {
  const parts = { policy, styles, script, notices: notices.replaceAll("&", "&amp;").replaceAll("<", "&lt;") };
  return readFileSync(join(here, "src/page.html"), "utf8").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
}

if (argv[2] === "--one-file") {
  const parts = await bundle("src/one-file.tsx", { "podium-engine": resolve(argv[3]) });
  const policy = `default-src 'none'; script-src 'sha256-${parts.hash}' 'wasm-unsafe-eval' blob:; worker-src blob:; style-src 'unsafe-inline'; img-src data:`;
  writeFileSync(argv[4], page(parts, `<meta http-equiv="Content-Security-Policy" content="${policy}">`));
} else {
  mkdirSync(join(here, "dist"), { recursive: true });
  for (const [name, entry] of Object.entries({ organiser: "src/served.tsx", guest: "src/guest.tsx" })) {
    const parts = await bundle(entry, {});
    writeFileSync(join(here, `dist/${name}.html`), page(parts, ""));
    writeFileSync(join(here, `dist/${name}.sha256`), parts.hash);
  }
}
