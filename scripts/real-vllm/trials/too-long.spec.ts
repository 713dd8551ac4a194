import { expect, test } from 'dsh-dev-platform/playwright'

test.use({ dshOptions: { preset: 'minimal' } })

test("a prompt that is over the server's length fails its turn with the cause", async ({ dsh }) => {
  const turn = await dsh.send('1 2 3 4 5 6 7 8 9 '.repeat(2500), { allowFailure: true })
  expect(JSON.stringify(turn.failure)).toMatch(/maximum context length/)
})
