// HTML from a notebook or from its code, made safe to show. The page's Content-Security-Policy is
// a second guard.

import DOMPurify from "dompurify";

const FETCHED = ["src", "href", "xlink:href", "poster", "background"];
// A backslash can spell any of the others.
const STYLE_THAT_FETCHES = /url\((?!\s*["']?(#|data:))|image-set\(|@import|\\/i;
const PLAIN_TEXT = /^(alt|title|value|aria-.*)$/;
const SETTINGS = {
  ADD_TAGS: ["use"],
  FORBID_ATTR: ["srcset", "autofocus", "popover"],
  ALLOW_DATA_ATTR: false, // the theme's scripts obey some
  ADD_ATTR: ["data-exercise", "data-status", "data-kind", "data-score", "data-line"],
  FORCE_BODY: true, // or a <style> at the start is dropped
  RETURN_DOM_FRAGMENT: /** @type {const} */ (true),
};

/** @param {string} address */
function isHere(address) {
  try {
    const { protocol, origin } = new URL(address, location.href);
    return protocol === "data:" || origin === location.origin;
  } catch {
    return false;
  }
}

DOMPurify.addHook("uponSanitizeAttribute", ({ localName }, attribute) => {
  const { attrName: name, attrValue: value } = attribute;
  if (!FETCHED.includes(name)) attribute.keepAttr &&= PLAIN_TEXT.test(name) || !STYLE_THAT_FETCHES.test(value);
  else if (localName === "use") attribute.keepAttr &&= value.startsWith("#");
  else if (localName !== "a") attribute.keepAttr &&= isHere(value);
});

/**
 * @param {string} html
 * @param {{styles?: boolean}} [settings] whether it may have style sheets, as running code's widgets do
 */
export function safe(html, { styles = false } = {}) {
  const fragment = DOMPurify.sanitize(html, { ...SETTINGS, FORBID_TAGS: ["form", "dialog", ...(styles ? [] : ["style"])] }) ?? new DocumentFragment();
  for (const style of fragment.querySelectorAll("style")) if (STYLE_THAT_FETCHES.test(style.textContent)) style.remove();
  for (const picture of fragment.querySelectorAll("img:not([src])")) {
    picture.replaceWith(`[A picture from another site is not shown. ${picture.getAttribute("alt") ?? ""}]`.replace(" ]", "]"));
  }
  return fragment;
}
