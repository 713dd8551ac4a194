/** Disposes of what was added, last first. Node 22 has no DisposableStack. */
export class Undo implements Disposable {
  #held: Disposable[] = []

  add<T extends Disposable>(resource: T): T {
    this.#held.push(resource)
    return resource
  }

  /** Hands everything to a new owner. */
  move(): Undo {
    const next = new Undo()
    next.#held = this.#held.splice(0)
    return next
  }

  [Symbol.dispose](): void {
    for (const resource of this.#held.splice(0).toReversed()) resource[Symbol.dispose]()
  }
}
