/** Send a message to the page. @param {import("../messages").ToPage} message */
export function tell(message) {
  postMessage(message);
}

/** The last line of an error, which is where Python puts its name. @param {unknown} error */
export function reasonFor(error) {
  const text = error instanceof Error && error.name === "PythonError" ? error.message : String(error);
  return text.trim().replace(/^[^]*\n/, "").slice(0, 300);
}
