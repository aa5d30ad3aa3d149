import {
  SymbolKind,
  type ClientCapabilities,
  type CodeAction,
  type Command,
  type Diagnostic,
  type DocumentLink,
  type DocumentSymbol,
  type Hover,
  type MarkupContent,
  type SymbolInformation,
} from 'vscode-languageserver';

/** A hover's markdown is planstep's own: fences, bold labels and escaped text. */
const plainText = (markdown: string): string =>
  markdown.replace(
    /^(`{3,}).*\n([^]*?)\n?^\1$|\\(.)|\*\*/gm,
    (_all, _marker, code?: string, escaped?: string) => code ?? escaped ?? '',
  );

/** Features answer in their richest form. This cuts each answer down to what the client announced. */
export class ClientSupport {
  constructor(readonly announced: ClientCapabilities = {}) {}

  get appliesEdits(): boolean {
    return this.announced.workspace?.applyEdit ?? false;
  }

  actions(actions: CodeAction[], only: string[] | undefined): (CodeAction | Command)[] {
    const support = this.announced.textDocument?.codeAction;
    const wanted = actions.filter(({ kind = '' }) => !only || only.some((one) => one === '' || one === kind));
    if (!support?.codeActionLiteralSupport) return wanted.flatMap(({ command }) => command ?? []);
    return support.isPreferredSupport ? wanted : wanted.map((action) => ({ ...action, isPreferred: undefined }));
  }

  diagnostic(diagnostic: Diagnostic): Diagnostic {
    const support = this.announced.textDocument?.publishDiagnostics;
    return {
      ...diagnostic,
      codeDescription: support?.codeDescriptionSupport ? diagnostic.codeDescription : undefined,
      relatedInformation: support?.relatedInformation ? diagnostic.relatedInformation : undefined,
    };
  }

  hover(hover: Hover | null): Hover | null {
    if (!hover || this.announced.textDocument?.hover?.contentFormat?.includes('markdown')) return hover;
    return { ...hover, contents: { kind: 'plaintext', value: plainText((hover.contents as MarkupContent).value) } };
  }

  links(links: DocumentLink[]): DocumentLink[] {
    const hasTooltips = this.announced.textDocument?.documentLink?.tooltipSupport;
    return hasTooltips ? links : links.map((link) => ({ ...link, tooltip: undefined }));
  }

  symbols(symbols: DocumentSymbol[], uri: string): DocumentSymbol[] | SymbolInformation[] {
    const support = this.announced.textDocument?.documentSymbol;
    // A client that lists no kinds knows those of the first protocol, which end at Array.
    const known = symbols.map((symbol) =>
      support?.symbolKind?.valueSet || symbol.kind <= SymbolKind.Array
        ? symbol
        : { ...symbol, kind: SymbolKind.Function },
    );
    if (support?.hierarchicalDocumentSymbolSupport) return known;
    return known.map(({ name, kind, range }) => ({ name, kind, location: { uri, range } }));
  }
}
