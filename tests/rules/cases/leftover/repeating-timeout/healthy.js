export function apply() {
  setTimeout(() => {}, 300).unref()
}
