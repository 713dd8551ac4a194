import fs from 'node:fs'

export function apply() {
  const loop = async () => {
    // Fault: the loop has no end.
    for await (const _change of fs.promises.watch(import.meta.dirname, { persistent: false }));
  }
  void loop()
}
