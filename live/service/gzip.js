const GZIP_FIRST_BYTE = 0x1f;

/** The content of a .gz. Some hosts label one in such a way that the browser has inflated it already. @param {Response} response */
export async function gunzipped({ ok, status, body }) {
  if (!ok || !body) throw new Error(`the server answered ${status}`);
  const [sample, whole] = body.tee();
  const sampler = sample.getReader();
  const isGzip = (await sampler.read()).value?.[0] === GZIP_FIRST_BYTE;
  sampler.cancel().catch(() => {});
  return isGzip ? whole.pipeThrough(new DecompressionStream("gzip")) : whole;
}
