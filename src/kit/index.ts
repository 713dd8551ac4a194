// For plugins' own host code. `dsh-dev build` inlines it.
export { type ChannelHandler, serveChannel } from '../host/inside/rows/channel.ts'
