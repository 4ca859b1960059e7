// Requests to the server, and the packets in which it answers.

/**
 * One search. The trace is the six parallel arrays from `kind` to `f`, an entry for each event.
 * @typedef {object} Answer
 * @property {string} status
 * @property {number | null} cost
 * @property {string} algorithm
 * @property {string} guarantee
 * @property {number} expanded
 * @property {Uint32Array} path
 * @property {Float64Array} [points] Where the nodes are, if they are not the map's own.
 * @property {number} [duration] Seconds, on a road map.
 * @property {number} [distance] Metres, on a road map.
 * @property {number | null} [shortestCost]
 * @property {Uint32Array} [shortest]
 * @property {boolean} [isCut] Whether the trace stops before the search did.
 * @property {Uint8Array} kind
 * @property {Uint32Array} node
 * @property {Uint32Array} parent
 * @property {Float32Array} g
 * @property {Float32Array} h
 * @property {Float64Array} f
 */

/** @typedef {Record<string, string | number | boolean>} Query */

const ARRAYS = { u8: Uint8Array, u32: Uint32Array, f32: Float32Array, f64: Float64Array };

/**
 * @param {"start" | "open" | "search"} endpoint
 * @param {Query} query
 * @param {BodyInit} [body]
 * @returns {Promise<any>} The packet's header, with its arrays as fields.
 */
export async function ask(endpoint, query = {}, body = undefined) {
  const words = new URLSearchParams(Object.entries(query).map(([key, value]) => [key, `${value}`]));
  const response = await fetch(`playground/${endpoint}?${words}`, {
    method: endpoint === "start" ? "GET" : "POST",
    body,
  }).catch(() => {
    throw new Error("The server does not answer. Is pathstar serve still running?");
  });
  const packet = unpack(await checked(response));
  if (packet.refusal) throw new Error(packet.refusal);
  return packet;
}

/** @param {Response} response */
async function checked(response) {
  if (response.ok) return response.arrayBuffer();
  const refusal = await response.json().catch(() => ({ message: response.statusText }));
  throw new Error(refusal.message);
}

/** @param {ArrayBuffer} bytes */
function unpack(bytes) {
  let offset = 4 + new DataView(bytes).getUint32(0, true);
  const packet = JSON.parse(new TextDecoder().decode(bytes.slice(4, offset)));
  for (const [name, type, length] of packet.arrays) {
    packet[name] = new ARRAYS[/** @type {keyof ARRAYS} */ (type)](bytes, offset, length);
    offset += Math.ceil(packet[name].byteLength / 8) * 8;
  }
  return packet;
}
