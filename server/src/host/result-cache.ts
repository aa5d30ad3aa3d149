import { mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { masked, secretsIn } from '../core/text/mask';
import { writeAtomically } from './atomic';
import { stampOf } from './disk';
import { hashText } from './hash';

/** Results that one build of planstep keeps for one root, in the user's cache folder. Losing them costs only time. */
export class ResultCache<Results> {
  private readonly file: string;
  private readonly key: string;

  /** `basis` is what all the results rest on. Those saved under another are never returned. */
  constructor(
    root: string,
    basis: string,
    private readonly env = process.env,
  ) {
    const folder = env.XDG_CACHE_HOME || env.LOCALAPPDATA || path.join(homedir(), '.cache');
    this.file = path.join(folder, 'planstep', 'results', `${hashText(root)}.json`);
    this.key = hashText(`${stampOf(path.join(__dirname, 'cli.cjs'))}\n${basis}`);
  }

  read(): Results | undefined {
    try {
      const { key, results } = JSON.parse(readFileSync(this.file, 'utf8')) as { key: string; results: Results };
      return key === this.key ? results : undefined;
    } catch {
      return undefined;
    }
  }

  write(results: Results): void {
    const text = JSON.stringify({ key: this.key, results });
    // A result may quote a file, and no secret is stored.
    if (masked(text, secretsIn(this.env)) !== text) return;
    try {
      mkdirSync(path.dirname(this.file), { recursive: true, mode: 0o700 });
      writeAtomically(this.file, text);
    } catch {
      // A cache that cannot be written is no reason to fail the command.
    }
  }
}
