// HTML from a notebook or from its code, made safe to show. The page's Content-Security-Policy is
// a second guard.

import DOMPurify from "dompurify";

const FETCHED = ["src", "href", "xlink:href", "poster", "background"];
/** These name another part of their own drawing. */
const REFERRING = ["use", "textPath", "mpath", "pattern", "linearGradient", "radialGradient"];
// A backslash can spell any of the others.
export const STYLE_THAT_FETCHES = /url\((?! *["']?(#|data:))|image-set\(|@import|\\/i;
const PLAIN_TEXT = /^(alt|title|value|aria-.*)$/;
const SETTINGS = {
  ADD_TAGS: ["use"],
  FORBID_ATTR: ["srcset", "autofocus", "popover"],
  ALLOW_DATA_ATTR: false, // the theme's scripts obey some
  ADD_ATTR: ["data-exercise", "data-status", "data-kind", "data-score", "data-line", "data-mistake"],
  FORCE_BODY: true, // or a <style> at the start is dropped
  RETURN_DOM_FRAGMENT: /** @type {const} */ (true),
};

/** Whether what is being made safe may show this site's pictures. */
let isProse = false;

/** @param {string} address */
function mayBeShown(address) {
  try {
    const { protocol, origin } = new URL(address, location.href);
    return protocol === "data:" || (isProse && origin === location.origin);
  } catch {
    return false;
  }
}

DOMPurify.addHook("uponSanitizeAttribute", ({ localName }, attribute) => {
  const { attrName: name, attrValue: value } = attribute;
  if (!FETCHED.includes(name)) attribute.keepAttr &&= PLAIN_TEXT.test(name) || !STYLE_THAT_FETCHES.test(value);
  else if (REFERRING.includes(localName)) attribute.keepAttr &&= value.startsWith("#");
  else if (localName !== "a") attribute.keepAttr &&= mayBeShown(value);
});

/**
 * @param {string} html
 * @param {{styles?: boolean, prose?: boolean}} [settings] whether it may have style sheets, as running code's
 * widgets do, and whether it is a notebook's Markdown. What code shows may fetch nothing, even from this site.
 */
export function safe(html, { styles = false, prose = false } = {}) {
  isProse = prose;
  const fragment = DOMPurify.sanitize(html, { ...SETTINGS, FORBID_TAGS: ["form", "dialog", ...(styles ? [] : ["style"])] }) ?? new DocumentFragment();
  // In an SVG, a style sheet may hold elements, whose text is no part of it and could break up a word.
  for (const style of fragment.querySelectorAll("style")) if (style.childElementCount || STYLE_THAT_FETCHES.test(style.textContent)) style.remove();
  for (const picture of fragment.querySelectorAll("img:not([src])")) {
    picture.replaceWith(`[A picture from elsewhere is not shown. ${picture.getAttribute("alt") ?? ""}]`.replace(" ]", "]"));
  }
  return fragment;
}
