// What `dsh-dev build` makes of files that are not code.

declare module '*.module.css' {
  const classNames: Readonly<Record<string, string>>
  export default classNames
}

declare module '*.css' {
  const text: string
  export default text
}

declare module '*.svg' {
  const dataUrl: string
  export default dataUrl
}

declare module '*.png' {
  const dataUrl: string
  export default dataUrl
}

declare module '*.jpg' {
  const dataUrl: string
  export default dataUrl
}

declare module '*.jpeg' {
  const dataUrl: string
  export default dataUrl
}

declare module '*.gif' {
  const dataUrl: string
  export default dataUrl
}

declare module '*.webp' {
  const dataUrl: string
  export default dataUrl
}

declare module '*.avif' {
  const dataUrl: string
  export default dataUrl
}

declare module '*.ico' {
  const dataUrl: string
  export default dataUrl
}

declare module '*.woff' {
  const dataUrl: string
  export default dataUrl
}

declare module '*.woff2' {
  const dataUrl: string
  export default dataUrl
}

declare module '*.ttf' {
  const dataUrl: string
  export default dataUrl
}

declare module '*.otf' {
  const dataUrl: string
  export default dataUrl
}
