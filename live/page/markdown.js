import { marked } from "marked";

/** It is not yet safe to show. @param {string} text */
export function toHtml(text) {
  return marked.parse(text, { async: false });
}
