// Reports features that a smart TV's Chromium 76 does not support, in every file that /tv loads.
// Follows the imports from tv.html and from each game's NAME.js and NAME.css, and looks up each name in
// MDN's compatibility data. Run it from the repository root, or with `make lint-js`.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { parse as parseScript } from "acorn";
import { full as walk } from "acorn-walk";
import { parse as parseStyle } from "postcss";

const CHROMIUM_VERSION = 76;
const PARTY_DIRECTORY = "firmware_host/web/party/static";
const GAMES_DIRECTORY = "firmware_host/games";
const DIRECTORY_BY_URL_PREFIX = { party: PARTY_DIRECTORY, static: "firmware_host/web/static/shared" };
// An old browser ignores these properties without harm to the page.
const IGNORED_PROPERTIES = ["-webkit-touch-callout", "color-scheme", "scrollbar-color", "text-wrap"];
const UNSUPPORTED_SYNTAX = { ChainExpression: "?.", "??": "??" };

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Return whether MDN lists `feature`, and Chromium 76 lacks it or supports it only with a prefix or flag. */
function isUnsupported(feature) {
  if (!feature?.__compat) return false;
  const standardSupport = [feature.__compat.support.chrome]
    .flat()
    .filter((statement) => !statement.prefix && !statement.alternative_name && !statement.flags);
  return !standardSupport.some(
    (statement) => Number.parseFloat(String(statement.version_added).replace("≤", "")) <= CHROMIUM_VERSION,
  );
}

/** There is no type information, so a method counts as unsupported only if no class has a supported one of that name. */
function findUnsupportedMethods() {
  const members = Object.values({ ...api, ...javascript.builtins }).flatMap((owner) => Object.entries(owner));
  const collectNames = (entries) => new Set(entries.map(([name]) => name.replace("_static", "")));
  const supportedNames = collectNames(members.filter(([, feature]) => !isUnsupported(feature)));
  return new Set([...collectNames(members)].filter((name) => !supportedNames.has(name)));
}

const UNSUPPORTED_METHODS = findUnsupportedMethods();

function checkScript(source, report, addDependency) {
  const tree = parseScript(source, { ecmaVersion: 2020, sourceType: "module", locations: true });
  const isDeclaredLocally = (name) =>
    new RegExp(`(class|function|const|let) ${name}\\b|import [^;]*\\b${name}\\b`).test(source);
  walk(tree, (node) => {
    const reportNode = (feature) => report(node.loc.start.line, feature);
    if (node.source?.type === "Literal") addDependency(node.source.value);
    const syntax = UNSUPPORTED_SYNTAX[node.type] ?? UNSUPPORTED_SYNTAX[node.operator];
    if (syntax) reportNode(syntax);
    if (
      node.type === "Identifier" &&
      !isDeclaredLocally(node.name) &&
      isUnsupported(api[node.name] ?? javascript.builtins[node.name])
    ) {
      reportNode(node.name);
    }
    if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression" || node.callee.computed) return;
    const [owner, name] = [
      api[node.callee.object.name] ?? javascript.builtins[node.callee.object.name],
      node.callee.property.name,
    ];
    if (UNSUPPORTED_METHODS.has(name) || isUnsupported(owner?.[name] ?? owner?.[`${name}_static`]))
      reportNode(`${name}()`);
  });
}

function checkStyle(source, report, addDependency) {
  const stylesheet = parseStyle(source);
  stylesheet.walkAtRules((rule) => {
    if (rule.name === "import") addDependency(rule.params.replace(/["']/g, ""));
    if (isUnsupported(css["at-rules"][rule.name])) report(rule.source.start.line, `@${rule.name}`);
    if (rule.name === "media" && /[<>]/.test(rule.params)) report(rule.source.start.line, "a range in @media");
  });
  stylesheet.walkRules((rule) => {
    const isPhoneOnly = rule.selectors.every((selector) => /^(body)?\.phone\b/.test(selector));
    if (isPhoneOnly || rule.parent.name === "supports") return;
    for (const feature of findUnsupportedInSelector(rule)) report(rule.source.start.line, feature);
    rule.walkDecls((declaration) => {
      for (const feature of findUnsupportedInDeclaration(declaration, rule))
        report(declaration.source.start.line, feature);
    });
  });
}

function* findUnsupportedInSelector({ selector, selectors, parent }) {
  if (parent.type === "rule") yield "a nested rule";
  if (/:not\([^)]*[, >]/.test(selector)) yield ":not() of more than one simple selector";
  for (const [, name] of selector.matchAll(/:([a-z-]+)/g)) {
    // An ignored :focus-visible rule leaves the default focus ring, but one unknown selector invalidates a whole list.
    const isFocusRingOnly = name === "focus-visible" && selectors.every((candidate) => candidate.includes(name));
    if (!isFocusRingOnly && isUnsupported(css.selectors[name])) yield `:${name}`;
  }
}

function* findUnsupportedInDeclaration({ prop, value }, rule) {
  if (IGNORED_PROPERTIES.includes(prop)) return;
  if (isUnsupported(css.properties[prop])) yield prop;
  const display = rule.nodes.find((sibling) => sibling.prop === "display")?.value ?? "";
  if (/^(row-|column-)?gap$/.test(prop) && !display.includes("grid")) {
    yield `${prop} without "display: grid" beside it (use margins, or grid-gap if it is a grid)`;
  }
  if (/^grid-.*gap$/.test(prop) && display.includes("flex")) yield "a gap in a flexbox";
  const isStartOrEnd = /^(start|end)$/.test(value); // grid layout has always supported these values
  if (isStartOrEnd && display.includes("flex")) yield `${value} in a flexbox (use flex-${value})`;
  if (!isStartOrEnd && isUnsupported(css.properties[prop]?.[value])) yield `${prop}: ${value}`;
  for (const [, name] of value.matchAll(/([a-z-]+)\(/g)) {
    if (isUnsupported(css.types[name] ?? css.types.color[name] ?? css.types.gradient[name])) yield `${name}()`;
  }
  for (const [, unit] of value.matchAll(/\d([dsl]v(?:[hwib]|min|max)|cq[a-z]+|r?lh)\b/g)) yield `the unit ${unit}`;
}

function checkPage(source, _report, addDependency) {
  for (const [, url] of source.matchAll(/(?:src|href)="([^"]+\.(?:js|css))"/g)) addDependency(url);
}

function resolveUrl(url, importerPath) {
  if (!url.startsWith("/")) return join(dirname(importerPath), url);
  const [, prefix, name] = url.split("/");
  return join(DIRECTORY_BY_URL_PREFIX[prefix] ?? join(GAMES_DIRECTORY, name.split(/[-.]/)[0], "static"), name);
}

const entryPoints = readdirSync(GAMES_DIRECTORY).flatMap((game) =>
  ["js", "css"].map((extension) => `${GAMES_DIRECTORY}/${game}/static/${game}.${extension}`),
);
const files = new Set([`${PARTY_DIRECTORY}/tv.html`, ...entryPoints].filter(existsSync));
const errors = [];
for (const file of files) {
  const report = (line, feature) =>
    errors.push(`${file}:${line}: a TV with Chromium ${CHROMIUM_VERSION} does not know ${feature}`);
  const checkFile = { js: checkScript, css: checkStyle, html: checkPage }[file.split(".").pop()];
  try {
    checkFile(readFileSync(file, "utf8"), report, (url) => files.add(resolveUrl(url, file)));
  } catch (error) {
    if (!error.loc) throw error;
    report(error.loc.line, `this syntax: ${error.message}`);
  }
}
console.log(errors.join("\n") || `All ${files.size} files of the TV are compatible with Chromium ${CHROMIUM_VERSION}.`);
process.exitCode = errors.length ? 1 : 0;
