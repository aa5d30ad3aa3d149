import assert from 'node:assert/strict';
import { rootOf } from '../../client/src/work-tree.ts';
import { folder, repo } from '../support/repo.mjs';

describe("the client's idea of a plan's root", () => {
  it('is the work tree, above the workspace folder or within it', () => {
    const tree = repo({ 'app/notes/a.md': '' });
    assert.equal(rootOf(tree.path('app/notes/a.md'), tree.path('app')), tree.root);
    tree.git('worktree', 'add', '--quiet', 'linked');
    assert.equal(rootOf(tree.path('linked/app/notes/a.md'), tree.root), tree.path('linked'));
  });

  it("is the workspace folder without git, else the file's own", () => {
    const tree = folder({ 'notes/a.md': '' });
    assert.equal(rootOf(tree.path('notes/a.md'), tree.root), tree.root);
    assert.equal(rootOf(tree.path('notes/a.md')), tree.path('notes'));
  });
});
