/** Where the card gets its text from the host. */
export const TIP_PATH = '/dsh-my-plugin/tip'
