/** The path of the site's root. Two copies of the book may share a host, and so its storage. */
export const COPY = new URL("../../../", /** @type {HTMLScriptElement} */ (document.currentScript).src).pathname;
