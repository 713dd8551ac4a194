export { trackSources } from 'dsh-dev-platform/kit/sources'
