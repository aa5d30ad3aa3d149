import { diagnostic } from './diagnostic';

export const modifyAbsent = diagnostic({
  code: 'modify-absent',
  cause: 'Files says Modify for a file that will not exist.',
  fix: 'Say Create, or correct the path.',
  find({ task: { plan }, edits, files }) {
    // What an edit's own error names, or an earlier entry makes, needs no warning.
    const excused = new Set(edits.filter(({ state }) => state === 'no-file').map(({ path }) => path));
    return plan.files.flatMap(({ action, doubtful, start, end }, at) => {
      const { paths, exists } = files[at]!;
      const path = paths[0]!;
      if (action !== 'modify') excused.add(path);
      if (doubtful || exists !== false || excused.has(path)) return [];
      const message = `Files says to modify ${path}, but it will not exist by then. Say Create, or correct the path.`;
      return { severity: 'warning', span: { start, end }, message };
    });
  },
});
