/** Markdown with the pictures that Jupyter keeps beside it written into it. @param {string} text @param {unknown} attachments */
export function withAttachments(text, attachments) {
  return text.replace(/attachment:([^\s)"']+)/g, (whole, name) => {
    const found = Object.entries(attachments ?? {}).find(([each]) => each === name || encodeURIComponent(each) === name);
    const [kind, data] = Object.entries(found?.[1] ?? {})[0] ?? [];
    return kind ? `data:${kind};base64,${[data].flat().join("").replace(/\s/g, "")}` : whole;
  });
}
