// For files whose tests all need the server, and so are skipped against podium.html. Importing this starts one.
import { after, test } from "node:test";
import { isServed, startHost } from "./browser";

export const host = isServed ? await startHost() : undefined;
after(() => host?.close());

export function served(name, body) {
  test(name, { skip: !isServed }, body);
}

export function inBrowser(name, use, options) {
  served(name, () => host.withPage(use, options));
}
