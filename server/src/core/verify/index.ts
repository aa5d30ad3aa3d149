import { verifyBlocks } from './blocks';
import { unchangedFiles } from './file-findings';
import { givenFiles } from './given-files';
import { absentWork, verifySteps } from './steps';
import { emptiedFunctions, stubLines } from './stubs';
import type { Subject } from './subject';
import { givenFindings, plannedTestFindings } from './test-findings';
import type { Verification } from './verification';

/** All that the files say about one plan. */
export function verifyPlan(subject: Subject): Verification {
  const edits = verifyBlocks(subject);
  const given = givenFiles(subject);
  const steps = verifySteps(subject, edits, given);
  const emptied = emptiedFunctions(subject, edits);
  const hasEmptied = new Set(emptied.map(({ comparison }) => comparison?.path));
  const findings = [
    ...absentWork(subject, steps, edits),
    ...plannedTestFindings(subject, edits),
    ...givenFindings(subject, given),
    ...emptied,
    ...stubLines(subject, edits).filter(({ related }) => !hasEmptied.has(related?.[0]?.path)),
    ...unchangedFiles(subject, edits),
  ];
  return { edits, steps, findings };
}
