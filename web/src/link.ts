/**
 * A question as the part of an address after `#`, which a browser sends to no host:
 * `#GAME/QUESTION?FIELD=WORD&FIELD.file=PACKED&FIELD.example&FIELD.absent=NAME`.
 * Without `?`, it stands for the question's example.
 */

import {
  type Attachment,
  expand,
  fromBase64,
  sizeOf,
  spell,
  toBase64,
  unspell,
} from "./attachment.ts";
import type { QuestionSpec } from "./engine/protocol.ts";
import { example, exampleValues, type Fields, isWord, type Value } from "./question.ts";

/** A larger file is not even tried, and a link that expands to more is refused. */
const MOST_FILE_BYTES = 1 << 20;
const MOST_PACKED_CHARACTERS = 100_000;

export interface Place {
  game: string;
  question?: string | undefined;
  query?: string | undefined;
}

/** A link's fields, and the names of the files that it could not hold. */
export interface Linked {
  fields: Fields;
  absent: string[];
}

const packings = new WeakMap<Attachment, Promise<string | undefined>>();
/** The last files that were too large for a link, so that Back still finds them. */
const tooLarge = new Map<string, Attachment>();

export function readPlace(hash: string): Place {
  const [path = "", query] = hash.replace(/^#/, "").split(/\?(.*)/s);
  const [game = "", question] = path.split("/");
  return { game, question: question || undefined, query };
}

async function pack(attachment: Attachment): Promise<string | undefined> {
  if (sizeOf(attachment) > MOST_FILE_BYTES) return undefined;
  const json = new Blob([JSON.stringify(await spell(attachment))]);
  const deflated = json.stream().pipeThrough(new CompressionStream("deflate"));
  const packed = toBase64(new Uint8Array(await new Response(deflated).arrayBuffer()));
  if (packed.length > MOST_PACKED_CHARACTERS) return undefined;
  return packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(packed: string): Promise<Attachment> {
  try {
    const deflated = new Blob([fromBase64(packed.replaceAll("-", "+").replaceAll("_", "/"))]);
    const json = await expand(deflated, "deflate", 8 * MOST_FILE_BYTES);
    return unspell(JSON.parse(await json.text()));
  } catch {
    throw new Error("The file in this link is damaged. The link may have been cut short.");
  }
}

export async function writeQuery(fields: Fields): Promise<{ query: string; absent: string[] }> {
  const query = new URLSearchParams();
  const absent: string[] = [];
  for (const [name, values] of fields) {
    for (const value of values) {
      if (isWord(value)) {
        query.append(name, value);
      } else if (value.isExample) {
        query.set(`${name}.example`, "");
      } else {
        if (!packings.has(value))
          packings.set(
            value,
            pack(value).catch(() => undefined),
          );
        const packed = await packings.get(value);
        query.append(packed ? `${name}.file` : `${name}.absent`, packed ?? value.name);
        if (packed) continue;
        absent.push(value.name);
        tooLarge.set(value.name, value);
      }
    }
  }
  return { query: query.toString(), absent };
}

/** `isOwnHistory` says that this tab wrote the address, and so that its files are the ones meant. */
export async function readQuery(
  spec: QuestionSpec,
  query: string | undefined,
  isOwnHistory: boolean,
): Promise<Linked> {
  if (query === undefined) return { fields: example(spec), absent: [] };
  const fields = new Map<string, Value[]>();
  const absent: string[] = [];
  for (const [key, text] of new URLSearchParams(query)) {
    const [name = "", form] = key.split(".");
    const field = spec.fields.find((field) => field.name === name);
    const values = fields.get(name) ?? [];
    const kept = isOwnHistory ? tooLarge.get(text) : undefined;
    if (form === "example" && field) values.push(...exampleValues(field));
    else if (form === "file") values.push(await unpack(text));
    else if (form !== "absent") values.push(text);
    else if (kept) values.push(kept);
    else absent.push(text);
    if (values.length > 0) fields.set(name, values);
  }
  return { fields, absent };
}
