/** Where the page asks the host for the current warning. */
export const CHANNEL = '/surface-watch'
