import { printParseErrorCode, visit } from "jsonc-parser";
import { PlayfieldError } from "../machines/error.ts";
import type { Mechanic } from "../machines/mechanic.ts";
import { show } from "../machines/wording.ts";
import { LIMITS } from "./limits.ts";
import { readScene, withBuiltIns } from "./read-scene.ts";
import type { Scene } from "./types.ts";

/**
 * Reads and checks a scene file's text: JSON, with comments and trailing commas allowed.
 *
 * @example
 * const scene = parseScene(await (await fetch("table.json")).text());
 */
export function parseScene(text: string, options?: { mechanics?: readonly Mechanic[] }): Scene {
  if (typeof text !== "string") {
    throw new PlayfieldError(`parseScene() needs a file's text as a string, not ${show(text)}.`);
  }
  if (text.length > LIMITS.characters) {
    throw new PlayfieldError(
      `The scene file is past the limit of ${LIMITS.characters} characters.`,
    );
  }
  const { value, repeats } = parseJson(withPlainSpaces(text.replace(/^\uFEFF/, "")));
  try {
    readScene(value, withBuiltIns(options?.mechanics));
  } catch (error) {
    if (repeats.length === 0 || !(error instanceof PlayfieldError)) throw error;
    repeats.push(...error.problems.slice(0, 10_000));
  }
  if (repeats.length > 0) throw new PlayfieldError("The scene is not valid.", repeats);
  return value as Scene;
}

const at = (line: number, column: number): string => `line ${line + 1}, column ${column + 1}`;

/** Builds the value from jsonc-parser's events: its `parse` lets a repeated key win in silence. */
function parseJson(text: string): { value: unknown; repeats: string[] } {
  const root: unknown[] = [];
  const open: object[] = [root];
  const repeats: string[] = [];
  let key = "";

  const put = (value: unknown): void => {
    const parent = open.at(-1)!;
    if (Array.isArray(parent)) parent.push(value);
    // Plain assignment would take the key "__proto__" for the prototype.
    else
      Object.defineProperty(parent, key, {
        value,
        enumerable: true,
        writable: true,
        configurable: true,
      });
  };
  const begin = (value: object, line: number, column: number): void => {
    put(value);
    if (open.push(value) <= LIMITS.nesting + 1) return;
    throw new PlayfieldError(
      `The scene file is nested past the limit of ${LIMITS.nesting} levels, at ${at(line, column)}.`,
    );
  };

  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line, column) => begin({}, line, column),
      onArrayBegin: (_offset, _length, line, column) => begin([], line, column),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onLiteralValue: put,
      onObjectProperty(name, _offset, _length, line, column) {
        key = name;
        if (!Object.hasOwn(open.at(-1)!, name)) return;
        repeats.push(
          `${show(name)} appears a second time, at ${at(line, column)}. Rename or remove one.`,
        );
      },
      onError(code, offset, length, line, column) {
        const cause = printParseErrorCode(code)
          .replaceAll(/\B(?=[A-Z][a-z])/g, " ")
          .toLowerCase();
        const found =
          offset < text.length ? show(text.slice(offset, offset + length)) : "the end of the file";
        throw new PlayfieldError(
          `The scene file is not valid JSON at ${at(line, column)}: ${cause}, at ${found}.${adviceOn(text, offset)}`,
        );
      },
    },
    { allowTrailingComma: true },
  );
  return { value: root[0], repeats };
}

/** Text pasted from a page has no-break spaces, which JSON allows only inside strings. */
function withPlainSpaces(text: string): string {
  const stringOrOddSpace = /("[^"\\\n]*(?:\\.[^"\\\n]*)*"?)|[^\S\t\n\r ]/g;
  return text.replace(stringOrOddSpace, (_, string?: string) => string ?? " ");
}

function adviceOn(text: string, offset: number): string {
  if (text.slice(0, 8).includes("\0")) return " It looks like UTF-16: save it as UTF-8.";
  if (/^(NaN|Infinity)/.test(text.slice(offset, offset + 8))) return " Write a finite number.";
  const isUnquoted = /['‘’“”a-z]/i.test(text.charAt(offset));
  return isUnquoted ? ' Put names and text in straight double quotes (").' : "";
}
