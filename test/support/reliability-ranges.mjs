import assert from 'node:assert/strict';
import { LineIndex } from '../../server/src/core/text/lines.ts';

/** Every range in a plan lies in its text, in order, and on the words that it stands for. */
export function assertRanges(plan) {
  const { text } = plan;
  const lines = new LineIndex(text);
  const within = (what, { start, end }, from = 0, to = text.length) =>
    assert.ok(from <= start && start <= end && end <= to, `${what} lies at ${start}-${end}, outside ${from}-${to}`);

  let reached = 0;
  for (const block of plan.blocks) {
    within(block.kind, block, reached);
    reached = block.end;
    assert.equal(block.line, lines.lineNumber(block.start), `the line of a ${block.kind}`);
    if (block.marker) assert.ok(text.startsWith(block.marker, block.start), 'a fence starts at its marker');
    for (const { index } of block.prose?.codes.slice(0, 50) ?? []) {
      const { start, end } = block.prose.span(index, index + 1);
      assert.ok(text[block.start + start] === '`' && text[block.start + end - 1] === '`', 'a code span is in ticks');
    }
  }
  for (const edit of plan.edits) {
    within('an edit', edit);
    if (edit.idSpan) within('an id', edit.idSpan);
    for (const clue of edit.clues) for (const mention of clue.paths) within('a target', mention);
  }
  for (const mention of [...plan.files, ...plan.changeTable]) within('a listed file', mention);
  for (const step of [...plan.steps, ...plan.doneWhen]) {
    within('a step', step);
    if (step.box) assert.match(text.slice(step.box.offset - 1, step.box.offset + 2), /^\[[ xX\u00a0]\]$/, 'a box');
    const { actions, unread, notes, onRequest } = step.reading;
    const runs = actions.flatMap((action) => (action.kind === 'run' ? [action.commands, action.expectations] : []));
    for (const part of [...runs.flat(), ...unread, ...notes, ...onRequest])
      within('part of a step', part, 0, step.end - step.start);
  }
}
