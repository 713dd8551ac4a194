import type { Tapes } from '../surface/evidence.ts'

export const RESTAMP = 'Run "npm run test:e2e:replay", then "npm run corpus:stamp".'

export function adviceFor({ stale }: Tapes): string {
  const names = stale.map(({ name }) => name).join(', ')
  return names ? `Record again with "npm run test:e2e:record": ${names}. ${RESTAMP}` : RESTAMP
}
