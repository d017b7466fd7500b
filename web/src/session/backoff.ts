const FIRST_MS = 250;
const LONGEST_MS = 4000;

/** Waits longer after each failure. The jitter keeps a restarted server's clients apart. */
export function backOff(failures: number): Promise<void> {
  const ms = Math.min(FIRST_MS * 2 ** failures, LONGEST_MS) * (0.5 + Math.random() / 2);
  return pause(ms);
}

/** Waits that long, or until the signal. */
export function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = () => {
      signal?.removeEventListener("abort", end);
      resolve();
    };
    signal?.addEventListener("abort", end);
    setTimeout(end, ms);
  });
}
