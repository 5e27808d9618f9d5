// Reads lines of "ToRivet HEX" or "ToEnvoy HEX". For each, prints what the official codec makes of the bytes:
// its own encoding of the message, then every tag and field in wire order. SchemaView.java prints the same.
import { readFileSync } from "node:fs";
import * as codec from "@rivetkit/engine-envoy-protocol";

const hex = (value) => Buffer.from(value).toString("hex");
const ENUM_FIELDS = /^(StopActor\.reason|ActorStateStopped\.code|.*Abort\.kind)$/;

function describe(owner, name, value) {
  if (value === null) return [`${name}=null`];
  if (value instanceof ArrayBuffer) return [`${name}=${hex(value)}`];
  if (value instanceof Map) return [name, ...[...value].map(([key, item]) => `${hex(key)}:${hex(item.metadata ?? item)}`)];
  if (typeof value === "string") return [ENUM_FIELDS.test(`${owner.replace(/^Command/, "")}.${name}`) ? value : `${name}=${hex(value)}`];
  if (typeof value === "bigint") return [`${name}=${BigInt.asIntN(64, value)}`];
  if (typeof value !== "object") return [`${name}=${value}`];
  if (Symbol.iterator in value) return [`[${value.length}]`, ...[...value].flatMap((item) => describe(owner, name, item))];
  if ("tag" in value) return [value.tag, ...(value.val === null ? [] : describe(value.tag, name, value.val))];
  return Object.entries(value).flatMap(([field, item]) => describe(owner, field, item));
}

for (const line of readFileSync(0, "utf8").trim().split("\n")) {
  const [type, bytes] = line.split(" ");
  const message = codec[`decode${type}`](new Uint8Array(Buffer.from(bytes, "hex")));
  console.log(hex(codec[`encode${type}`](message)), ...describe(type, type, message));
}
