import { setInterval as ticks } from 'node:timers/promises'

export function apply() {
  const loop = async () => {
    // Fault: the ticks have no end.
    for await (const _tick of ticks(60_000, 0, { ref: false }));
  }
  void loop()
}
