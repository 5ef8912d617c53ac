// Holds the pages to the oldest browsers that they promise, by MDN's data on what each version has.

import { createRequire } from "node:module";

const load = createRequire(new URL("../../build/eslint/", import.meta.url));
const [js, globals, mdn] = ["@eslint/js", "globals", "@mdn/browser-compat-data"].map(load);
const css = load("@eslint/css").default;

// Its rule for barring syntax works on style sheets too, under another name.
const core = { rules: { "no-restricted-syntax": load("eslint/use-at-your-own-risk").builtinRules.get("no-restricted-syntax") } };

const STATIC = "host/depthdie/web/static";
const PHONE = { safari_ios: 15, chrome: 90 };
const TV = { safari_ios: 15, chrome: 68 };
const GM_STATIC = "host/depthdie/gm/static";
const GM = { safari_ios: 16, chrome: 105 };
const ON_THE_TV = ["common", "live", "old", "panel", "roster", "screen"];
const CHECKED_BEFORE_USE = new Set(["vibrate", "wakeLock"]);
// A browser that lacks one of these styles loses nothing that a player needs.
const HARMLESS = new Set(["contain", "content-visibility", "cursor", "outline", "overscroll-behavior", "scrollbar-width", "user-select"]);
const INTERFACES = /^(Abort|CSS$|Crypto$|DOM|Document$|Element$|Event|Headers|HTML(Input|Select)?Element$|MouseEvent|Navigator$|Node|Response|URL|Window$)/;

function has(feature, browsers) {
  const isPlain = (one) => one && !one.flags && !one.prefix && !one.alternative_name;
  const since = (one) => parseFloat(String(one.version_added).replace("≤", ""));
  return Object.entries(browsers).every(([name, version]) =>
    [feature.__compat.support[name]].flat().some((one) => isPlain(one) && since(one) <= version));
}

const features = (group) => Object.entries(group).filter(([name, one]) => name !== "__compat" && one.__compat);
const lacking = (group, browsers) => features(group).filter(([, one]) => !has(one, browsers)).map(([name]) => name);

/** A linter can't tell an object's type, so a name is barred if no usual type has it in those browsers. */
function newMembers(browsers) {
  const types = [...features(mdn.api).filter(([name]) => INTERFACES.test(name)), ...features(mdn.javascript.builtins)];
  const members = types.flatMap(([, type]) => features(type)).map(([name, one]) => [name.replace("_static", ""), has(one, browsers)]);
  const old = new Set(members.filter(([, isThere]) => isThere).map(([name]) => name));
  return new Set(members.map(([name]) => name).filter((name) => !old.has(name) && !CHECKED_BEFORE_USE.has(name)));
}

function scripts(files, browsers, ecmaVersion) {
  const tooNew = { selector: `CallExpression > MemberExpression.callee > Identifier.property[name=/^(${[...newMembers(browsers)].join("|")})$/]` };
  return {
    files,
    languageOptions: { ecmaVersion, globals: globals.browser },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-globals": ["error", ...lacking(mdn.api, browsers).filter((name) => has(mdn.api[name], { chrome: 999 }))],
      "no-restricted-syntax": ["error", { ...tooNew, message: `This needs a newer browser than ${JSON.stringify(browsers)}.` }],
    },
  };
}

function styles(files, browsers) {
  const among = (names) => `/^(${names.join("|")})$/`;
  const barred = [
    `Declaration[property=${among(lacking(mdn.css.properties, browsers).filter((name) => !HARMLESS.has(name)))}]`,
    `PseudoClassSelector[name=${among(lacking(mdn.css.selectors, browsers))}]`,
    `Function[name=${among(lacking(mdn.css.types, browsers))}]`,
    `Dimension[unit=/^(cq|[dls]v)/]`,
    ...(has(mdn.css.properties.gap.flex_context, browsers) ? [] : ["Declaration[property=gap]"]),
  ];
  return { files, plugins: { css, core }, language: "css/css", rules: { "core/no-restricted-syntax": ["error", ...barred] } };
}

export default [
  scripts([`${STATIC}/*.js`], PHONE, 2021),
  scripts(ON_THE_TV.map((name) => `${STATIC}/${name}.js`), TV, 2018),
  { files: [`${STATIC}/old.js`], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  scripts([`${GM_STATIC}/*.js`], GM, 2022),
  styles([`${GM_STATIC}/*.css`], GM),
  styles([`${STATIC}/*.css`], PHONE),
  styles(ON_THE_TV.map((name) => `${STATIC}/${name}.css`), TV),
];
