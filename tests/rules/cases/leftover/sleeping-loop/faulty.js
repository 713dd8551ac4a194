import { setTimeout as sleep } from 'node:timers/promises'

export function apply() {
  const loop = async () => {
    // Fault: the loop has no end.
    for (;;) await sleep(300, 0, { ref: false })
  }
  void loop()
}
