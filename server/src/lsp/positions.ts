import type { Position, Range } from 'vscode-languageserver';
import type { Plan } from '../core/plan/plan';
import { LineIndex } from '../core/text/lines';
import { oncePer } from '../core/text/memo';
import type { Span } from '../core/text/span';

const indexOf = oncePer((plan: Plan) => new LineIndex(plan.text));

export const rangeOf = (plan: Plan, { start, end }: Span): Range => ({
  start: indexOf(plan).position(start),
  end: indexOf(plan).position(end),
});

export const offsetOf = (plan: Plan, position: Position): number => indexOf(plan).offset(position);

export const lineOf = (plan: Plan, offset: number): number => indexOf(plan).lineNumber(offset);

export const lineRange = (line: number): Range => ({
  start: { line: line - 1, character: 0 },
  end: { line: line - 1, character: 0 },
});
