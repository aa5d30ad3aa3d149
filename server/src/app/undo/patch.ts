import { LINK_MODE } from '../../core/proof/tree';
import { listed } from '../../core/text/words';
import type { Restoration } from '../../host/restore';
import { filePatch } from '../edit/patch';
import type { Project } from '../project/project';

/** What an undo would do, as a patch. The text of an ignored file stays out of it. */
export function undoPatch(project: Project, files: Restoration[]): Buffer {
  const ignored = files.filter(({ path, now }) => now?.mode !== LINK_MODE && project.disk.isIgnored(path));
  if (ignored.length > 0)
    project.warn(
      `The undo also changes ${listed(ignored.map(({ path }) => path))}, which git ignores and the patch leaves out.`,
    );
  const shown = files.filter((file) => !ignored.includes(file));
  return Buffer.concat(
    shown.map(({ path, now, wanted }) => filePatch(project.root, project.absolute(path), now, wanted)),
  );
}
