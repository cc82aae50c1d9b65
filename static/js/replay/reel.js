// All of a match's turns from one perspective, fetched once. docs/replays.md describes what the server sends.
import { request } from "../request.js";

const reels = new Map();

/** `perspective` is a query, such as `as=all&left=red`. */
export function loadReel(address, perspective) {
  if (!reels.has(perspective)) {
    const loading = fetchReel(`${address}&${perspective}`);
    loading.catch(() => reels.delete(perspective));
    reels.set(perspective, loading);
  }
  return reels.get(perspective);
}

async function fetchReel(address) {
  const response = await request(address);
  if (!response.ok) throw new Error(`The reel was answered with ${response.status}`);
  const { changes, quiet, ...reel } = await response.json();
  let parts = {};
  return { ...reel, quiet: new Set(quiet), positions: changes.map((changed) => (parts = { ...parts, ...changed })) };
}
