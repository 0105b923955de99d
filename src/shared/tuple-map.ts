interface Node<Value> {
  value?: Value;
  children?: Map<unknown, Node<Value>>;
}

/** A cache whose key is a list of values. Joining them into one string would cost more than most look-ups save. */
export class TupleMap<Value> {
  readonly #limit: number;
  #root: Node<Value> = {};
  #size = 0;

  /** It is emptied when it holds `limit` entries and gets another. */
  constructor(limit: number) {
    this.#limit = limit;
  }

  get(key: readonly unknown[]): Value | undefined {
    let node: Node<Value> | undefined = this.#root;
    for (const part of key) node = node?.children?.get(part);
    return node?.value;
  }

  set(key: readonly unknown[], value: Value) {
    if (this.get(key) === undefined) {
      if (this.#size >= this.#limit) this.clear();
      this.#size++;
    }
    let node = this.#root;
    for (const part of key) {
      const children = (node.children ??= new Map<unknown, Node<Value>>());
      node = children.get(part) ?? {};
      children.set(part, node);
    }
    node.value = value;
  }

  clear() {
    [this.#root, this.#size] = [{}, 0];
  }
}
