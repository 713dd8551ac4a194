import { at } from '../../report/place.ts'
import { type Rule, defineRule } from '../rule.ts'

export const peersTooWide: Rule = defineRule({
  code: 'PEERS_TOO_WIDE',
  severity: 'warning',
  waivable: true,
  subject: 'api',
  stages: ['promises'],
  title: 'Promised hosts',
  means: 'Your peer ranges allow a host that the code does not fit.',
  help: 'Narrow the ranges, or see what to change with `dsh-dev compat --all-hosts`.',
  needs: ['promisedHosts'],
  judge({ promisedHosts: { hosts, place } }) {
    const broken = hosts.filter(({ fault }) => fault)
    const working = hosts.filter(({ fault }) => !fault)
    // With no host left, it is the code that has to change.
    if (broken.length === 0 || working.length === 0) return []
    const versions = (some: typeof hosts): string => some.map(({ version }) => version).join(' and ')
    const example = broken.find(({ isReported }) => !isReported)?.fault ?? ''
    const message = `The peer ranges${at(place)} allow DSH ${versions(broken)}, but the code fits only ${versions(working)}. ${example}`
    return [{ message: message.trim(), place }]
  },
})
