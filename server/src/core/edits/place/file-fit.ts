// Which of several files a block fits, by being a test or not and by the names that it and its words use.
import type { Directions } from '../../plan/plan';
import { isTestFile, languageOfPath } from '../../syntax/languages';
import { declarationsOf, isSame, itemsNamed } from '../../syntax/names';
import { allItems, type Item, type Outline } from '../../syntax/outline';
import { baseName } from '../../text/paths';
import { textOf } from '../../workspace';
import type { Choice } from './choose-file';

interface Hints {
  /** The file that an earlier sentence, the title or a heading names. */
  inherited?: string;
  /** Those that the words above the block merely mention. */
  mentioned: string[];
}

type Sign = (path: string) => boolean;

/** Names that many declarations share, so that finding one shows nothing. */
const COMMON_NOUNS = ['hook', 'entry', 'field', 'property'];

const plain = (name = ''): string => name.replace(/[\W_]/g, '').toLowerCase();

export class FileFit {
  private readonly directions: Directions;
  /** Undefined in a language that is not parsed. */
  private readonly block?: Outline;
  private readonly items: Item[];
  private readonly holdsTests: boolean;

  constructor(
    private readonly choice: Choice,
    private readonly candidates: string[],
  ) {
    const language = languageOfPath(candidates[0] ?? '');
    this.directions = choice.edit.directions!();
    this.block = language && choice.syntax?.block(language, choice.edit.after);
    this.items = this.block?.items ?? [];
    this.holdsTests = allItems(this.items).some(({ role }) => role === 'test' || role === 'suite');
  }

  choose(hints: Hints): string | undefined {
    const path = this.narrow(hints);
    return path !== undefined && this.knowsOwners(path) ? path : undefined;
  }

  private narrow(hints: Hints): string | undefined {
    const { candidates, holdsTests, directions } = this;
    // The tests may well be for a file that is not listed.
    if (holdsTests && !this.block?.language.keepsTestsInSource && !candidates.some(isTestFile)) return hints.inherited;
    if (candidates.length === 1) {
      const [path] = candidates as [string];
      const isOdd = isTestFile(path) && !holdsTests && !directions.isForTests && hints.inherited === undefined;
      return isOdd && !this.sharesDeclaration(path) ? undefined : path;
    }
    let left = candidates;
    for (const sign of this.signs(hints)) {
      const showing = left.filter(sign);
      if (showing.length === 1) return showing[0];
      if (showing.length > 1) left = showing;
    }
    return undefined;
  }

  /** Strongest first. One that no file shows is passed over. */
  private signs({ inherited, mentioned }: Hints): Sign[] {
    const { items, holdsTests, choice } = this;
    const { subject, anchor, scopes, changes, isForTests } = this.directions;
    const isWhole = items[0]?.role === 'preamble' || (items[0]?.role === 'import' && items.at(-1)!.role !== 'import');
    const isUnwritten: Sign = (path) =>
      choice.paths.workspace.read(path).kind === 'absent' && choice.earlier(path).length === 0;
    const isOfItsKind: Sign = (path) => isTestFile(path) === (holdsTests || isForTests);
    const places = [subject, anchor?.text, ...scopes].filter((name) => name !== undefined);
    return [
      (path) => (holdsTests || isWhole) && isOfItsKind(path),
      (path) => (isWhole || !this.block) && !changes && isUnwritten(path),
      (path) => this.sharesDeclaration(path),
      (path) => path === inherited,
      (path) => places.some((name) => this.declares(path, name)),
      isOfItsKind,
      (path) => mentioned.includes(path),
      (path) => isWhole && items.some(({ name }) => plain(name) === plain(baseName(path).split('.')[0])),
      (path) => anchor !== undefined && this.textsOf(path).some((text) => text.includes(anchor.text)),
    ];
  }

  private sharesDeclaration(path: string): boolean {
    const isTelling = ({ name, noun, isVariable }: Item): boolean =>
      name !== undefined && !COMMON_NOUNS.includes(noun) && (!isVariable || this.items.length === 1);
    return this.items
      .filter(isTelling)
      .some((item) => this.declarationsIn(path, item.name!).some((other) => isSame(item, other)));
  }

  private declares(path: string, written: string): boolean {
    const word = /[\w$]+(?=\W*$|\()/.exec(written)?.[0] ?? written;
    return itemsNamed(written, this.declarationsIn(path, word)).length > 0;
  }

  /** A file that the plan does not name for the block must at least mention the types whose methods it declares. */
  private knowsOwners(path: string): boolean {
    const text = this.textsOf(path).join('');
    if (text === '' || this.choice.edit.listed.length === 1) return true;
    const isKnown = (owner: string): boolean => text.includes(owner) || this.items.some(({ name }) => name === owner);
    return this.items.every(
      ({ noun, qualifier = '' }) => noun !== 'method' || !/^\w{4,}$/.test(qualifier) || isKnown(qualifier),
    );
  }

  /** The file, and the blocks that earlier edits put into it. */
  private textsOf(path: string): string[] {
    const { paths, earlier } = this.choice;
    return [textOf(paths.workspace.read(path)) ?? '', ...earlier(path).map(({ after }) => after)];
  }

  /** Only a text that has the word is parsed. */
  private declarationsIn(path: string, word: string): Item[] {
    const [language, { syntax }] = [languageOfPath(path), this.choice];
    if (!language || !syntax) return [];
    return this.textsOf(path).flatMap((text, at) => {
      if (!text.includes(word)) return [];
      return declarationsOf(at === 0 ? syntax.ofPath(path, text) : syntax.block(language, text));
    });
  }
}
