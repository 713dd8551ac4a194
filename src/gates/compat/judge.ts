import { HOST_SCOPE } from '../../host/acquire/locks.ts'
import { type Outline, type Side, type SideOutline, serviceNames } from '../../host/api/outline.ts'
import { successorsOf } from '../../host/api/successors.ts'
import type { Finding } from '../../report/finding.ts'
import { isSlipOf, nearest } from '../../util/nearest.ts'
import type { Kind, Usage, Use } from './use.ts'

/** What a plugin has beside its host. */
export interface Company {
  /** The services, events, slots and rows that it, or a plugin that it needs, brings. */
  defined: Set<string>
  /** DSH's packages that it installs itself. */
  ownPackages: string[]
  optionalServices: string[]
}

const HARM: Record<Kind, [code: string, harm: string]> = {
  package: ['PACKAGE_MISSING', 'the plugin cannot load'],
  export: ['EXPORT_MISSING', 'the code that uses it fails'],
  service: ['SERVICE_MISSING', 'what waits for it never starts'],
  method: ['METHOD_MISSING', 'the code that uses it fails'],
  event: ['EVENT_MISSING', 'its listener never runs'],
  slot: ['SLOT_MISSING', 'what is put there never shows'],
  row: ['ROW_MISSING', 'the patch does nothing'],
  'session event': ['SESSION_EVENT_UNKNOWN', 'a session that holds one never opens again'],
}

function moduleKey(specifier: string, side: Side): string {
  return specifier.slice(HOST_SCOPE.length).replace(side === 'page' ? /\/client$/ : /$^/, '')
}

/** The names of that kind on a host; for a member, those beside it. Nothing, if its owner is not there or not known. */
function namesLike({ kind, name, side }: Use, outline: Outline, isListedOnly = false): string[] | undefined {
  const { modules, services, unlisted, events } = outline[side]
  const [owner = ''] = name.split(kind === 'export' ? '#' : '.')
  if (kind === 'package')
    return Object.keys(modules).map(
      (key) => HOST_SCOPE + key + (side === 'page' && name.endsWith('/client') ? '/client' : ''),
    )
  if (kind === 'export') {
    const names = modules[moduleKey(owner, side)]?.split(' ')
    return names && !names.includes('*') ? names.map((one) => `${owner}#${one}`) : undefined
  }
  if (kind === 'method') {
    const members = [
      ...Object.keys(services[owner] ?? {}),
      ...(isListedOnly ? [] : (unlisted[owner]?.split(' ') ?? [])),
    ]
    return services[owner] && members.map((one) => `${owner}.${one}`)
  }
  const tables = { service: serviceNames(outline[side]), event: events, slot: outline.slots, row: outline.rows }
  return kind === 'session event' ? outline.sessionEvents : tables[kind]
}

/** What of `usage` the host `outline` lacks or has changed. `others` tell a name that has gone from one that never was. */
export function judge(usage: Usage, company: Company, outline: Outline, others: Outline[]): Finding[] {
  const { uses } = usage
  const has = (side: Side, service: string): boolean =>
    serviceNames(outline[side]).includes(service) || company.defined.has(`service ${service}`)
  const live = uses.filter(({ side, within }) => within.every((service) => has(side, service)))
  const computed = live.filter(({ name }) => name === '' || name.endsWith('.'))
  const byName = Map.groupBy(
    live.filter((use) => !computed.includes(use)),
    ({ kind, side, name }) => `${kind} ${side} ${name}`,
  )
  const findings = [...byName.values()].flatMap((same) => {
    const use = same.find(({ guard }) => !guard) ?? (same[0] as Use)
    const available = namesLike(use, outline)
    if (!available || isBrought(use, company)) return []
    if (available.includes(use.name)) return same.flatMap((one) => changedCall(one, outline, others) ?? []).slice(0, 1)
    const successors = successorsOf(use.name, use.kind === 'method' ? allMethods(outline[use.side]) : available)
    const hasSuccessor = uses.some(({ name, side }) => side === use.side && successors.includes(name))
    if (same.some(({ guard }) => guard === 'tested') || (hasSuccessor && same.every(canBeLeftOut))) return []
    const found = missing(use, { outline, others, available, successors })
    // The choice between the two may be made further up.
    return found ? { ...found, ...(hasSuccessor && use.kind === 'method' && { status: 'warn' as const }) } : []
  })
  const unresolved = [...usage.unread, ...new Set(computed.map(({ kind, place }) => `a computed ${kind} (${place()})`))]
  if (unresolved.length > 0) {
    const more = unresolved.length > 5 ? `, and ${unresolved.length - 5} more` : ''
    findings.push(
      finding(
        'warn',
        'API_UNKNOWN',
        `Unknown, because it cannot be read from the code: ${unresolved.slice(0, 5).join(', ')}${more}.`,
        'Compare these with "dsh-dev api" yourself.',
      ),
    )
  }
  return findings
}

/** Whether the plugin goes on without it, so that using its successor as well is enough. */
function canBeLeftOut({ kind, guard, isInBranch }: Use): boolean {
  return (
    Boolean(guard) || /^(event|slot|row)$/.test(kind) || (/^(method|session event)$/.test(kind) && Boolean(isInBranch))
  )
}

function isBrought({ kind, name }: Use, { defined, ownPackages, optionalServices }: Company): boolean {
  if (kind === 'package' || kind === 'export')
    return ownPackages.some((own) => `${name.replace('#', '/')}/`.startsWith(`${own}/`))
  // Typert makes one of these for each remote service, as the page starts.
  if (kind === 'service' && (optionalServices.includes(name) || name.startsWith('remote.'))) return true
  return defined.has(`${kind} ${name}`)
}

function allMethods({ services }: SideOutline): string[] {
  return Object.entries(services).flatMap(([service, methods]) =>
    Object.keys(methods).map((method) => `${service}.${method}`),
  )
}

interface Scene {
  outline: Outline
  others: Outline[]
  available: string[]
  successors: string[]
}

function missing(use: Use, { outline, others, available, successors }: Scene): Finding | undefined {
  const { kind, name, guard, isGuess } = use
  const on = others.filter((other) => namesLike(use, other, true)?.includes(name)).map(({ version }) => version)
  if (isGuess && on.length === 0) return undefined
  const label = kind === 'export' ? `export ${name.split('#').toReversed().join(' in ')}` : `${kind} ${name}`
  const [code, harm] = HARM[kind]
  const tail = (one: string): string => one.split('#').at(-1) ?? one
  const [like] = nearest(name, namesLike(use, outline, true) ?? available, 1)
  // Another plugin may bring a service, a slot or a row, and the catalogue leaves out some members.
  const isSure =
    on.length > 0 || /^(package|export|session event)$/.test(kind) || (like !== undefined && isSlipOf(name, like))
  const hint = like ? ` Did you mean ${tail(like)}?` : ''
  if (!isSure) {
    const detail = `Unknown: no host that dsh-dev knows lists the ${label} (${use.place()}).`
    return finding(
      'warn',
      'API_UNKNOWN',
      detail,
      kind === 'method'
        ? `Compare it with "dsh-dev api ${name.split('.')[0]}".`
        : 'If another plugin brings it, name that under needs in dsh-dev.yml.',
    )
  }
  const fix =
    kind === 'session event' && on.length === 0
      ? 'Keep this in the storage service, or derive it from the events that the host writes.'
      : successors.length > 0
        ? `Its likely successor is ${successors.join(' or ')}. To run on both, use whichever is there.`
        : on.length > 0
          ? `Only DSH ${on.join(' and ')} has it: do without it, or narrow the peer ranges. The nearest here is ${tail(like ?? 'none')}.`
          : `Correct the name.${hint}`
  const outcome = guard ? 'that part does nothing' : harm
  return finding(
    guard ? 'warn' : 'fail',
    code,
    `DSH ${outline.version} has no ${label}, so ${outcome} (${use.place()}).`,
    fix,
  )
}

/** Too few arguments, or a result that is taken as it is and has become a promise. */
function changedCall({ kind, name, side, call, place }: Use, outline: Outline, others: Outline[]): Finding | undefined {
  if (kind !== 'method' || !call) return undefined
  const [service = '', method = ''] = name.split('.')
  const faultOn = (one: Outline): string | false => {
    const [required, isAsync] = (one[side].services[service]?.[method] ?? '').split(' ')
    if (call.arguments < Number(required)) return `takes ${required} arguments, and gets ${call.arguments}`
    return Boolean(isAsync && call.isTakenAsValue) && 'returns a promise, which is not awaited'
  }
  const fault = faultOn(outline)
  const fitting = others.find((other) => other[side].services[service]?.[method] && !faultOn(other))
  if (!fault || !fitting) return undefined
  const detail = `On DSH ${outline.version}, unlike on ${fitting.version}, ${name} ${fault} (${place()}).`
  return finding('fail', 'METHOD_CHANGED', detail, `See "dsh-dev api ${name} --host-version ${outline.version}".`)
}

function finding(status: 'warn' | 'fail', code: string, detail: string, fix: string): Finding {
  return { name: 'API', status, code, detail, fix }
}
