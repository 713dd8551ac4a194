// Turns the observer's stream into evidence, with each stack as a place in the plugin's source.
import { type Observation, ofType } from '../../host/protocol/observation.ts'
import { authorPlace } from '../../report/location.ts'
import type { Place } from '../../report/place.ts'
import type { Listener, Named } from '../../rules/evidence.ts'

/** Finding a place reads a source map, and each turn asks for the same ones. */
const places = new WeakMap<object, Place | undefined>()

export function placeOf(observation: { stack: string } | undefined): Place | undefined {
  return observation && places.getOrInsertComputed(observation, () => authorPlace(observation.stack))
}

/** The plugin's listeners, each as it did from the observation `first` on. */
export function listenersIn(observations: Observation[], first: number): Listener[] {
  const everRun = new Set(ofType(observations, 'listener-ran').map(({ id }) => id))
  const runs = Map.groupBy(ofType(observations.slice(first), 'listener-ran'), ({ id }) => id)
  return ofType(observations, 'listener-added').map((added) => {
    const states = runs.get(added.id)?.map(({ state }) => state) ?? []
    const state = states.find(({ lapse }) => lapse === 'threw') ?? states.at(-1)
    return { name: added.event, place: placeOf(added), hasRun: everRun.has(added.id), ...state }
  })
}

/** The plugin's tools and parts of the prompt. */
export function registeredIn(observations: Observation[]): Named[] {
  return ofType(observations, 'registered')
    .filter(({ kind }) => /^(tool|section|context|variable)$/.test(kind))
    .map((one) => ({ name: one.name, place: placeOf(one) }))
}

export function routesIn(observations: Observation[]): string[] {
  return ofType(observations, 'registered').flatMap(({ kind, name }) => (kind === 'route' && name ? [name] : []))
}

/** The types of the events that the plugin has added to sessions. */
export function appendedIn(observations: Observation[]): Named[] {
  const byType = Map.groupBy(ofType(observations, 'appended'), ({ eventType }) => eventType)
  return [...byType].map(([name, [first]]) => ({ name, place: placeOf(first) }))
}
