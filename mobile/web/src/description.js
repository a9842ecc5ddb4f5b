// The description and the glossary that `tfs2s export` puts in a .tflite's metadata table.

const FORMAT_VERSION = 2;

// Where the schema puts these fields in their tables.
const [MODEL_BUFFERS, MODEL_METADATA, ENTRY_NAME, ENTRY_BUFFER, BUFFER_DATA] = [12, 16, 4, 6, 4];

const decode = (bytes) => new TextDecoder().decode(bytes);

/** Checks the whole file too, since the runtime can crash on a damaged one. */
export function readDescription(content) {
  if (decode(content.subarray(4, 8)) !== "TFL3") throw new Error("It is not a .tflite file.");
  const entries = metadata(content);
  const [json, checksum] = [entries.get("tfs2s"), entries.get("tfs2s.crc32")];
  if (!json || !checksum) throw new Error("It was not exported by tfs2s.");
  const place = checksum.byteOffset - content.byteOffset;
  const crc = crc32(content.subarray(place + 4), crc32(content.subarray(0, place), 0));
  if (checksum.some((byte, index) => byte !== ((crc >>> (8 * index)) & 255))) {
    throw new Error("It is damaged: it does not match its checksum.");
  }
  const description = JSON.parse(decode(json));
  if (description.format_version > FORMAT_VERSION) {
    throw new Error("It was exported by a newer tfs2s than this app knows.");
  }
  return description;
}

/** Pairs of term and translation, or undefined if the file has none. */
export function readGlossary(content) {
  const json = metadata(content).get("tfs2s.glossary");
  return json && JSON.parse(decode(json));
}

function metadata(content) {
  const view = new DataView(content.buffer, content.byteOffset, content.length);
  const int = (at) => view.getInt32(at, true);
  const follow = (at) => at + int(at);
  const field = (table, slot) => {
    const layout = table - int(table);
    const offset = slot < view.getUint16(layout, true) ? view.getUint16(layout + slot, true) : 0;
    return offset && table + offset;
  };
  const bytes = (at) => content.subarray(follow(at) + 4, follow(at) + 4 + int(follow(at)));
  const element = (at, index) => follow(follow(at) + 4 + 4 * index);
  try {
    const entries = new Map();
    const list = field(follow(0), MODEL_METADATA);
    for (let index = 0; list && index < int(follow(list)); index++) {
      const entry = element(list, index);
      const buffer = element(field(follow(0), MODEL_BUFFERS), int(field(entry, ENTRY_BUFFER)));
      entries.set(decode(bytes(field(entry, ENTRY_NAME))), bytes(field(buffer, BUFFER_DATA)));
    }
    return entries;
  } catch (cause) {
    throw new Error("It is damaged: it is cut short or garbled.", { cause });
  }
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

function crc32(bytes, start) {
  let crc = ~start;
  for (let at = 0; at < bytes.length; at++) crc = CRC_TABLE[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
  return ~crc;
}
