export { trackSources } from '../host/inside/observer/sources.ts'
