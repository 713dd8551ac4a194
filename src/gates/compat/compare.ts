import { HOST_SCOPE } from '../../host/acquire/locks.ts'
import { type Outline, type Side, type SideOutline, serviceNames } from '../../host/api/outline.ts'
import { successorsOf } from '../../host/api/successors.ts'
import type { AbsentName, ApiEvidence, ChangedCall } from '../../rules/api/evidence.ts'
import { nearest } from '../../util/nearest.ts'
import type { Usage, Use } from './use.ts'

/** What a plugin can count on apart from its host. */
export interface Provided {
  /** The services, events, slots and rows that it, or a plugin that it needs, brings. */
  defined: Set<string>
  /** DSH's packages that it installs itself. */
  ownPackages: string[]
  optionalServices: string[]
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
export function compare(usage: Usage, provided: Provided, outline: Outline, others: Outline[]): ApiEvidence {
  const has = (side: Side, service: string): boolean =>
    serviceNames(outline[side]).includes(service) || provided.defined.has(`service ${service}`)
  const reachable = usage.uses.filter(({ side, within }) => within.every((service) => has(side, service)))
  const computed = reachable.filter(({ name }) => name === '' || name.endsWith('.'))
  const byName = Map.groupBy(
    reachable.filter((use) => !computed.includes(use)),
    ({ kind, side, name }) => `${kind} ${side} ${name}`,
  )
  const absent: AbsentName[] = []
  const changedCalls: ChangedCall[] = []
  for (const same of byName.values()) {
    const use = same.find(({ guard }) => !guard) ?? (same[0] as Use)
    const { kind, name, side } = use
    const available = namesLike(use, outline)
    if (!available || isProvided(use, provided)) continue
    if (available.includes(name)) {
      changedCalls.push(...same.flatMap((one) => changedCall(one, outline, others) ?? []).slice(0, 1))
      continue
    }
    const successors = successorsOf(name, kind === 'method' ? allMethods(outline[side]) : available)
    const usesSuccessor = usage.uses.some((other) => other.side === side && successors.includes(other.name))
    if (same.some(({ guard }) => guard === 'tested') || (usesSuccessor && same.every(canBeLeftOut))) continue
    const hostsWithIt = others
      .filter((other) => namesLike(use, other, true)?.includes(name))
      .map(({ version }) => version)
    if (use.isGuess && hostsWithIt.length === 0) continue
    const [mostSimilar] = nearest(name, namesLike(use, outline, true) ?? available, 1)
    absent.push({
      kind,
      name,
      place: use.place(),
      isOptional: Boolean(use.guard),
      hostsWithIt,
      successors,
      usesSuccessor,
      nearest: mostSimilar,
    })
  }
  return {
    hostVersion: outline.version,
    nameCount: new Set(usage.uses.map(({ kind, name }) => kind + name)).size,
    absent,
    changedCalls,
    unreadable: [
      ...usage.unread.map((what) => ({ what })),
      ...computed.map(({ kind, place }) => ({ what: `a computed ${kind}`, place: place() })),
    ],
  }
}

/** Whether the plugin goes on without it, so that using its successor as well is enough. */
function canBeLeftOut({ kind, guard, isInBranch }: Use): boolean {
  return (
    Boolean(guard) || /^(event|slot|row)$/.test(kind) || (/^(method|session event)$/.test(kind) && Boolean(isInBranch))
  )
}

function isProvided({ kind, name }: Use, { defined, ownPackages, optionalServices }: Provided): boolean {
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

/** Too few arguments, or a result that is taken as it is and has become a promise. */
function changedCall(
  { kind, name, side, call, place }: Use,
  outline: Outline,
  others: Outline[],
): ChangedCall | undefined {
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
  return { name, fault, fittingHost: fitting.version, place: place() }
}
