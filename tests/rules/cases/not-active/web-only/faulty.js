// Harm: only the web profile has this service.
export const inject = ['webServer']

export function apply() {}
