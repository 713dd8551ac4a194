import * as fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { filledPoints, questionsIn, sectionsOf } from '../../src/digest.ts'
import { Refusal } from '../../src/refusals.ts'
import { setUpHint } from '../../src/set-up-hint.ts'

const QUESTIONS = `# Open Questions
## 2. Blocked Decisions:
<!-- one a line
- not this -->
- Who takes
  **payments**? <!-- ask Bo -->
- [x] Which sport?
- ~~Which year?~~
### Courts
| Question | State |
| --- | --- |
| Clay \\| grass? | Open |
| Indoors? | Resolved |
### Is there a roof?
## Question List
\`\`\`
## Blocked Decisions
\`\`\`
1. 谁来
   收款？
`

test('a document is read as its reader sees it', () => {
  expect(questionsIn(filledPoints(QUESTIONS, 'drop'))).toEqual({
    blocking: ['Who takes payments?', 'Courts: Clay | grass? · Open', 'Is there a roof?'],
    open: ['谁来收款？'],
  })
  expect(
    sectionsOf(
      filledPoints('# Brief\nIntro\n## Goals\nTo fill the courts\n## Scope\nTo fill: x\n## Non-Goals\n- Golf'),
    ),
  ).toEqual([
    { heading: 'Goals', points: ['To fill the courts'] },
    { heading: 'Non-Goals', points: ['Golf'] },
  ])
})

test.each([
  ['# Open Questions\nTrack them here.\n- Who pays', ['Who pays']],
  ['## Open Questions (2)\n- Who?\n## Budget\n- How much?', ['Who?', 'Budget: How much?']],
  ['### 2.1 Question List\n每周训练3~5次，每次30~60分钟', ['每周训练3~5次，每次30~60分钟']],
  ['- [x] Pick a court\n  - on Friday\n  - [ ] Who pays?', ['Who pays?']],
  [
    '- Who pays?\n  - [x] Ask Bo\n- When?\n  - Resolved: in May\n- Where?\n  - Maybe here',
    ['Who pays?', 'Where? Maybe here'],
  ],
  ['- 待补充：预算是多少？\n- 待填写：问题', ['待补充：预算是多少？']],
  [
    '- **Resolved:** which sport?\n- Which year? (Resolved)\n- Resolved or not?\n### Resolved Questions\n- Why?',
    ['Resolved or not?'],
  ],
  [
    '| # | Question | Status | Now |\n|-|-|-|-|\n| 1 | Roof? | Open | Closed |\n| 2 | A? | ✅ Resolved | |\n| 3 | B? | Closed | |\n| 4 | ~~Which net?~~ | Open | Bo |\n| 5 | C? | Resolved 2026-01-02 | |',
    ['1 · Roof? · Open · Closed'],
  ],
])('the open questions of %j', (text, open) => expect(questionsIn(filledPoints(text, 'drop')).open).toEqual(open))

test.each([
  ['# Brief\nA club for List<T> fans.', { '': ['A club for List<T> fans.'] }],
  ['## Goals\n- [x] Be free\n\n**Non-Goals:**\n- Golf', { Goals: ['Be free', 'Non-Goals: Golf'] }],
  [
    '## Scope\n| Goals | Non-Goals |\n|-|-|\n| A<br>B | Golf |\n| | Polo |',
    { Scope: ['Goals: A B · Non-Goals: Golf', 'Non-Goals: Polo'] },
  ],
  ['## 1.5 million users\n- Out of scope\n  - Golf\n\n</details>', { '1.5 million users': ['Out of scope: Golf'] }],
])('the brief of %j', (text, expected) => {
  expect(sectionsOf(filledPoints(text))).toEqual(
    Object.entries(expected).map(([heading, points]) => ({ heading, points })),
  )
})

test('no item is lost or cut, however the list is marked, wrapped and saved', async () => {
  const words = fc.array(fc.constantFrom('court', 'net?', 'élan', 'x'.repeat(90)), { minLength: 1, maxLength: 6 })
  const style = fc.record({
    mark: fc.constantFrom('-', '*', '1.', '- [ ]'),
    gap: fc.constantFrom(' ', '\n   '),
    end: fc.constantFrom('\n', '\r\n'),
  })
  await fc.assert(
    fc.property(fc.array(words, { maxLength: 15 }), style, (items, { mark, gap, end }) => {
      const text = ['## Blocked Decisions', ...items.map((item) => `${mark} ${item.join(gap)}`)].join('\n')
      expect(questionsIn(filledPoints(text.replaceAll('\n', end))).blocking).toEqual(
        items.map((item) => item.join(' ')),
      )
    }),
    { seed: 1, numRuns: 50 },
  )
})

test('the hint names a step that works where the plugin runs', () => {
  const hint = () => new Refusal('noRw', {}, setUpHint()).message
  vi.stubEnv('DSH_HOME', "/o'home")
  expect(hint()).toMatch(/DSH_HOME='\/o'\\''home' node '\/.*setup\.js' setup --root/)
  vi.stubEnv('DSH_DEV', '1')
  expect(hint()).toContain('in dsh-dev.yml: config: { dsh-recowork:')
})
