import { stat } from 'node:fs/promises'

export function apply() {
  const poll = async () => {
    await stat('.')
    // Fault: it polls for ever.
    setTimeout(poll, 300).unref()
  }
  void poll()
}
