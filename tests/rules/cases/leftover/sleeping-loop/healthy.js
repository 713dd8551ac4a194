import { setTimeout as sleep } from 'node:timers/promises'

export function apply(ctx) {
  let isOn = true
  ctx.effect(() => () => {
    isOn = false
  })
  const loop = async () => {
    while (isOn) await sleep(300, 0, { ref: false })
  }
  void loop()
}
