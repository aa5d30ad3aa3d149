import type { Check } from '../steps/reading';
import { listed, plural } from '../text/words';

const quoted = (text: string): string => `“${text}”`;

/** A check in plain words, so that a person can see how the plan was read. */
export const describe = (check: Check): string => condition(check) + (check.ifShown ? ', if the output says' : '');

function condition(check: Check): string {
  switch (check.kind) {
    case 'exit':
      return `exits ${check.code}`;
    case 'fails':
      return 'fails';
    case 'prints':
      return `prints ${check.as === 'line' ? 'the line ' : ''}${quoted(check.text)}${check.perFailure ? ' for each failure' : ''}`;
    case 'prints-lines':
      return `prints ${check.exactly ? 'exactly ' : ''}${check.lines.map(quoted).join(', then ')}`;
    case 'omits':
      return `does not print ${quoted(check.text)}`;
    case 'silent':
      return 'prints nothing';
    case 'edge-line':
      return `${check.edge} line ${check.match === 'whole' ? 'is' : 'has'} ${quoted(check.text)}`;
    case 'line-count':
      return `prints ${plural(check.count, 'line')}${check.holding ? ` with ${quoted(check.holding)}` : ''}`;
    case 'only-error':
      return `every error is ${[check.text, ...(check.or ?? [])].map(quoted).join(' or ')}`;
    case 'error-count':
      return plural(check.count, 'error');
    case 'blames':
      return `${check.each ? 'each' : 'the'} error is about ${quoted(check.text)}`;
    case 'by-assertion':
      return 'it is an assertion that fails';
    case 'figure':
      return `the output bears out ${[check.value, check.unit].join(' ').trim()}${check.beside ? ` for ${check.beside}` : ''}${check.each ? ' on each line' : ''}`;
    case 'clean':
      return `no ${check.of}`;
    case 'tests-pass':
      return check.orSucceeds ? 'succeeds, and any tests pass' : 'tests run, and none fails';
    case 'tests-ran':
      return 'compiles, so that tests run';
    case 'count':
      return `${plural(check.count, 'test')}${check.of === 'all' ? '' : ` ${check.of}`}${check.target ? ` in ${check.target}` : check.each ? ' in each' : ''}`;
    case 'named-test':
      return `${check.name} ${check.outcome === 'failed' ? 'fails' : 'passes'}`;
    case 'spared':
      return `${check.name} ${check.loadsOnly ? 'builds and loads' : 'is not among the failures'}`;
    case 'only-failing':
      return check.names.length > 0 ? `nothing fails but ${listed(check.names)}` : 'the other tests pass';
    case 'lists':
      return `git lists ${check.only ? 'only ' : ''}${listed([...check.paths, ...(check.withLog ? ['the log'] : [])], 20) || plural(check.count ?? 0, 'file')}`;
    case 'lists-not':
      return `git does not list ${listed(check.paths)}`;
  }
}
