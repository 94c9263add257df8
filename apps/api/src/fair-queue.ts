interface Link<T> {
  readonly value: T;
  previous?: Link<T>;
  next?: Link<T>;
}

/** A linked list. Arrays, and also Sets, take longer to give up their first item the longer they are. */
class Line<T> {
  first: Link<T> | undefined;
  #last: Link<T> | undefined;

  append(link: Link<T>): void {
    link.previous = this.#last;
    if (this.#last) this.#last.next = link;
    else this.first = link;
    this.#last = link;
  }

  /** False if the link had already left. */
  remove(link: Link<T>): boolean {
    if (!link.previous && this.first !== link) return false;
    if (link.previous) link.previous.next = link.next;
    else this.first = link.next;
    if (link.next) link.next.previous = link.previous;
    else this.#last = link.previous;
    link.previous = link.next = undefined;
    return true;
  }
}

type Turn<T> = Link<{ readonly owner: string; readonly items: Line<T> }>;

/** A queue whose owners take turns, so that one with many items cannot starve the rest. Each owner's items keep their order. */
export class FairQueue<T> {
  readonly #turns = new Line<Turn<T>['value']>();
  readonly #turnOf = new Map<string, Turn<T>>();
  #size = 0;

  get size(): number {
    return this.#size;
  }

  /** Returns a function that withdraws the item, and says whether it was still waiting. */
  push(owner: string, item: T): () => boolean {
    const turn = this.#turnOf.get(owner) ?? this.#admit(owner);
    const link = { value: item };
    turn.value.items.append(link);
    this.#size++;
    return () => this.#remove(turn, link);
  }

  /** Takes the oldest item of the next owner in turn. An owner that is not `eligible` keeps its place. */
  shift(eligible: (owner: string) => boolean = () => true): T | undefined {
    let turn = this.#turns.first;
    while (turn && !eligible(turn.value.owner)) turn = turn.next;
    const link = turn?.value.items.first;
    if (!turn || !link) return undefined;
    this.#turns.remove(turn);
    this.#turns.append(turn);
    this.#remove(turn, link);
    return link.value;
  }

  #admit(owner: string): Turn<T> {
    const turn = { value: { owner, items: new Line<T>() } };
    this.#turnOf.set(owner, turn);
    this.#turns.append(turn);
    return turn;
  }

  #remove(turn: Turn<T>, link: Link<T>): boolean {
    const { owner, items } = turn.value;
    if (!items.remove(link)) return false;
    this.#size--;
    if (!items.first) {
      this.#turns.remove(turn);
      this.#turnOf.delete(owner);
    }
    return true;
  }
}
