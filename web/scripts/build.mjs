// Writes the files that the Python package ships: the bundle, its types and its notices.
// --check writes nothing, and fails if one is stale. --quick leaves out the types, which take
// most of the time.
import { readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";

const WEB = fileURLToPath(new URL("..", import.meta.url));
const STATIC = join(WEB, "../src/cuecard/server/static");
const GZIPPED_LIMIT = 100_000;
const GLOBALS = `
declare global {
  interface HTMLElementTagNameMap {
    "cuecard-chat": ChatElement;
    "cuecard-cards": CardsElement;
  }
  interface HTMLElementEventMap {
    "cuecard-answer": AnswerEvent;
    "cuecard-withdraw": WithdrawEvent;
    "cuecard-thread": ThreadEvent;
  }
}
`;

function notices(inputs) {
  const folders = inputs.map((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0]);
  const sections = [...new Set(folders.filter(Boolean))].sort().map((folder) => {
    const read = (file) => readFileSync(join(WEB, folder, file), "utf8").replaceAll("\r", "");
    const { name, version, license } = JSON.parse(read("package.json"));
    const file = readdirSync(join(WEB, folder))
      .sort()
      .find((one) => /^licen[cs]e/i.test(one));
    if (!file) throw new Error(`${name} has no licence file.`);
    return `${name} ${version}, ${license}\n\n${read(file).trim()}\n`;
  });
  return ["cuecard.js includes these packages.\n", ...sections].join(`\n${"=".repeat(80)}\n\n`);
}

async function types() {
  const { generateDtsBundle } = await import("dts-bundle-generator");
  const output = { noBanner: true, exportReferencedTypes: false };
  const [text] = generateDtsBundle([{ filePath: join(WEB, "src/public.ts"), output }], {
    preferredConfigPath: join(WEB, "tsconfig.json"),
  });
  return text + GLOBALS;
}

const { values: flags } = parseArgs({
  options: { check: { type: "boolean" }, quick: { type: "boolean" } },
});
const built = await build({
  absWorkingDir: WEB,
  entryPoints: ["src/index.ts"],
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  legalComments: "none",
  banner: { js: "/*! cuecard, MIT licence. See THIRD-PARTY-NOTICES.txt for what it includes. */" },
  metafile: true,
  write: false,
});
const files = {
  "cuecard.js": built.outputFiles[0].text,
  "THIRD-PARTY-NOTICES.txt": notices(Object.keys(built.metafile.inputs)),
  ...(flags.quick ? {} : { "cuecard.d.ts": await types() }),
};

for (const [name, text] of Object.entries(files)) {
  const path = join(STATIC, name);
  if (!flags.check) {
    // Renamed into place, since a running server may be reading it.
    writeFileSync(`${path}.${process.pid}`, text);
    renameSync(`${path}.${process.pid}`, path);
  } else if (readFileSync(path, "utf8") !== text) {
    console.error(`${name} is stale. Run: npm run build --prefix web`);
    process.exitCode = 1;
  }
}
const size = gzipSync(files["cuecard.js"]).length;
console.log(`cuecard.js has ${size} bytes gzipped, of at most ${GZIPPED_LIMIT}.`);
if (size > GZIPPED_LIMIT) process.exitCode = 1;
