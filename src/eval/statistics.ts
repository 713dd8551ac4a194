export interface Tally {
  passed: number
  /** Without the runs that the server spoiled. */
  judged: number
}

const Z = 1.96

/** Wilson's 95% interval, which holds for few runs and for rates near 0 and 1. */
export function intervalOf({ passed, judged }: Tally): [number, number] {
  if (judged === 0) return [0, 1]
  const centre = (passed + Z ** 2 / 2) / (judged + Z ** 2)
  const reach = (Z * Math.sqrt((passed * (judged - passed)) / judged + Z ** 2 / 4)) / (judged + Z ** 2)
  return [Math.max(0, centre - reach), Math.min(1, centre + reach)]
}

function logChoose(n: number, k: number): number {
  let sum = 0
  for (let at = 1; at <= k; at++) sum += Math.log((n - k + at) / at)
  return sum
}

/** The chance of each number of passes in `after`, if the passes of both runs fell at random. */
function chances([before, after]: [Tally, Tally]): number[] {
  const passes = before.passed + after.passed
  const all = before.judged + after.judged
  return Array.from({ length: after.judged + 1 }, (_, k) =>
    k > passes || passes - k > before.judged
      ? 0
      : Math.exp(logChoose(after.judged, k) + logChoose(before.judged, passes - k) - logChoose(all, passes)),
  )
}

export interface Verdict {
  change: 'better' | 'worse' | 'noise'
  /** The chance of so great a difference if nothing had changed. */
  p: number
}

/** Fisher's exact test, with each case a stratum, so that a hard case which was run more often cannot tip the sum. */
export function compareTallies(pairs: [Tally, Tally][]): Verdict {
  const ofSum = pairs.map(chances).reduce(
    (sums, one) => {
      const next: number[] = Array(sums.length + one.length - 1).fill(0)
      for (const [i, a] of sums.entries()) for (const [j, b] of one.entries()) next[i + j] = (next[i + j] ?? 0) + a * b
      return next
    },
    [1],
  )
  const seen = pairs.reduce((sum, [, after]) => sum + after.passed, 0)
  const p = Math.min(
    1,
    ofSum.filter((chance) => chance <= (ofSum[seen] ?? 0) * (1 + 1e-9)).reduce((a, b) => a + b, 0),
  )
  const expected = ofSum.reduce((sum, chance, k) => sum + chance * k, 0)
  return { p, change: p >= 0.05 ? 'noise' : seen > expected ? 'better' : 'worse' }
}
