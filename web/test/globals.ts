// Debian 12 has Node 18, which lacks the global `crypto`. esbuild gives the tests this one.
export { webcrypto as crypto } from "node:crypto";
