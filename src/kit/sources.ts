export { trackSources } from '../in-host/sources.ts'
