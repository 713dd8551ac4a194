export { trackSources } from '../../../src/in-host/sources.ts'
