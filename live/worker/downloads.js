// Pyodide reports neither progress nor a missing file, so watch what it fetches.

/** `sizes` maps each file's name to its length in bytes. */
export function watchDownloads(sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  const realFetch = self.fetch;
  let loaded = 0;

  async function count(response, name) {
    const reader = response.body.getReader();
    let length = 0;
    for (let part; !(part = await reader.read()).done; ) {
      length += part.value.length;
      loaded += part.value.length;
      postMessage({ type: "progress", share: loaded / total });
    }
    if (length !== sizes[name]) throw new Error("it arrived damaged");
  }

  self.fetch = async (address, options) => {
    const name = String(address).split("/").pop();
    if (!(name in sizes)) return realFetch(address, options);
    const fail = (error) => postMessage({ type: "failed", reason: `${name}: ${error.message}` });
    try {
      const response = await realFetch(address, options);
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      count(response.clone(), name).catch(fail);
      // Some hosts do not know this type, and the browser insists on it.
      const wasm = { "Content-Type": "application/wasm" };
      const mislabelled = name.endsWith(".wasm") && response.headers.get("Content-Type") !== wasm["Content-Type"];
      return mislabelled ? new Response(response.body, { headers: wasm }) : response;
    } catch (error) {
      fail(error);
      return new Promise(() => {}); // the page is about to end this worker
    }
  };
}
