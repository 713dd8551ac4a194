/** Where the card asks the host for its text. */
export const CHANNEL = '/dsh-my-plugin'
