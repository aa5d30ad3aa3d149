import { HAS_NUMBER, wording } from './vocabulary';

/** A wording with the words without which it cannot match. Compiling every pattern costs more than reading a task. */
export class CuedWording {
  private readonly cues: string[];
  private compiled?: RegExp;

  /** `cues` is lower-case text separated by `|`, where `#` stands for any number. */
  constructor(
    cues: string,
    private readonly template: string,
    private readonly flags: string,
  ) {
    this.cues = cues.split('|');
  }

  get pattern(): RegExp {
    return (this.compiled ??= wording(this.template, this.flags));
  }

  mayMatch(lowerCase: string): boolean {
    return this.cues.some((cue) => (cue === '#' ? HAS_NUMBER.test(lowerCase) : lowerCase.includes(cue)));
  }
}
