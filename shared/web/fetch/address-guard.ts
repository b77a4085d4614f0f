import { isIP } from "node:net";
import ipaddr from "ipaddr.js";
import { InputError } from "../../errors.ts";
import { bareHost } from "../../model/address.ts";
import { printable } from "./fetch-error.ts";

type Address = ipaddr.IPv4 | ipaddr.IPv6;
type Range = [Address, number];

/** Whether `host`, as an address names it, may be reached at the IP address `ip`. */
export type AddressGuard = (host: string, ip: string) => boolean;

/** RFC 3587. ipaddr.js also calls unassigned space "unicast", such as `::7f00:1`. */
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
/** RFC 6052: on an IPv6-only network, DNS answers carry an IPv4 address under this prefix. */
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");
/** A last label of digits would make it a mistyped IPv4 address. */
const HOST_NAME = /^([\w-]+\.)*[\w-]*[a-z][\w-]*$/;

/** Reads the value of WRAPWATCH_ALLOW_PRIVATE: hosts or CIDR ranges, comma-separated. */
export function parseAllowPrivate(text: string | undefined): string[] {
  const entries = (text ?? "").split(",").map((entry) => bareHost(entry.trim()));
  const wrong = entries.find((entry) => entry !== "" && !parseRange(entry) && !HOST_NAME.test(entry));
  if (wrong !== undefined) {
    throw new InputError(
      `WRAPWATCH_ALLOW_PRIVATE holds "${printable(wrong.replace(/^.*@/s, ""))}", which is not a host or a CIDR range. ` +
        "List them without scheme or port, as in nas.local,192.168.1.0/24.",
    );
  }
  return entries.filter((entry) => entry !== "");
}

/** Permits public addresses, addresses in a listed range, and every address of a listed name. */
export function createAddressGuard(allowPrivate: string[]): AddressGuard {
  const entries = allowPrivate.map(bareHost);
  const ranges = entries.map(parseRange).filter((range) => range !== undefined);
  return (host: string, ip: string): boolean => {
    if (entries.includes(bareHost(host))) return true;
    if (!ipaddr.isValid(ip)) return false;
    const address = unwrap(ipaddr.process(ip));
    return isPublic(address) || ranges.some((range) => isWithin(address, range));
  };
}

/** Of what `guard` permits, the private hosts that the owner listed. Only they are sent a secret without TLS. */
export function ownHostsOf(guard: AddressGuard): AddressGuard {
  const isOpen = createAddressGuard([]);
  return (host: string, ip: string): boolean => guard(host, ip) && !isOpen(host, ip);
}

function parseRange(entry: string): Range | undefined {
  const [ip = "", bits] = entry.split("/");
  // Node's test is the strict one: ipaddr.js would read "10/8" as 0.0.0.10/8.
  if (!isIP(ip)) return undefined;
  if (bits !== undefined) return ipaddr.isValidCIDR(entry) ? ipaddr.parseCIDR(entry) : undefined;
  const address = ipaddr.process(ip);
  return [address, address.toByteArray().length * 8];
}

function unwrap(address: Address): Address {
  return isWithin(address, NAT64) ? ipaddr.fromByteArray(address.toByteArray().slice(-4)) : address;
}

function isPublic(address: Address): boolean {
  return address.range() === "unicast" && (address.kind() === "ipv4" || isWithin(address, GLOBAL_IPV6));
}

function isWithin(address: Address, range: Range): boolean {
  return address.kind() === range[0].kind() && address.match(range);
}
