import { decodeJson } from "../../../data/json.ts";
import { PageError } from "../../../errors.ts";
import { isMembers } from "../../../json.ts";
import { type Entry, isEntry } from "../../../model/entry.ts";
import type { RawPage } from "../../../model/reader.ts";

const isText = (value: unknown): boolean => value === null || value === undefined || typeof value === "string";

const isOffer = (offer: unknown): boolean =>
  isMembers(offer) &&
  Object.values(offer).every(isText) &&
  /^https?:\/\//.test(String(offer.url)) &&
  [offer.price, offer.listPrice].every((amount) => amount === null || /^\d+(\.\d+)?$/.test(String(amount)));

/** Undefined for anything but an entry of a catalogue. A site may serve what only looks like one. */
export function entryIn({ bytes }: RawPage): Entry | undefined {
  if (!isEntry(bytes)) return undefined;
  const entry = decodeJson(new TextDecoder().decode(bytes)) as Entry;
  const { id, brand, currency, offers, tax } = entry;
  const texts = [id, brand, currency, tax?.page, tax?.price];
  if (texts.every(isText) && Array.isArray(offers) && offers.length && offers.every(isOffer)) return entry;
  throw new PageError("The catalogue's entry is malformed.");
}
